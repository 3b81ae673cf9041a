package workload

import (
	"fmt"

	"citemap/bench/internal/corpus"
)

// These statements serve both bare Cypher and the peer. Each builds a whole
// answer in one trip, and reads titles and years only for the papers it returns.

var arrows = map[corpus.Follow]string{
	corpus.References: `-[:CITES%s]->`,
	corpus.CitedBy:    `<-[:CITES%s]-`,
	corpus.Both:       `-[:CITES%s]-`,
}

func oneHop(follow corpus.Follow) string { return fmt.Sprintf(arrows[follow], "") }

func hopsUpTo(follow corpus.Follow, hops int) string {
	return fmt.Sprintf(arrows[follow], fmt.Sprintf("*1..%d", hops))
}

// degree is read from the node, without visiting its edges.
func degree(p string, follow corpus.Follow) string {
	return `COUNT { (` + p + `)` + oneHop(follow) + `() }`
}

// citationCount uses reduce as a way to name the degree, which is then read only once.
func citationCount(p string) string {
	return `reduce(most = ` + degree(p, corpus.CitedBy) + `, reported IN [` + p + `.reportedCitedBy] |
		CASE WHEN reported > most THEN reported ELSE most END)`
}

func byMostCited(p string) string { return citationCount(p) + ` DESC, ` + p + `.id` }

func entries(p string) string {
	return fmt.Sprintf(`id: %[1]s.id, title: coalesce(%[1]s.title, %[1]s.id), year: %[1]s.year`, p)
}

// top lists owner's most cited neighbours, each bound to p and shown with any more entries.
func top(owner string, follow corpus.Follow, p, more string) string {
	return fmt.Sprintf(`COLLECT { MATCH (%s)%s(%s) WITH %[3]s ORDER BY %s LIMIT %d RETURN {%s%s} }`,
		owner, oneHop(follow), p, byMostCited(p), pageSize, entries(p), more)
}

func pageCypher() string {
	list := func(follow corpus.Follow) string {
		return `{totalCount: ` + degree("start", follow) + `, nodes: ` + top("start", follow, "p", "") + `}`
	}
	return `MATCH (start:Paper {id: $id})
		RETURN {` + entries("start") + `, references: ` + list(corpus.References) + `, citedBy: ` + list(corpus.CitedBy) + `} AS answer`
}

func nestedCypher() string {
	itsCiters := `, citedBy: {nodes: ` + top("citer", corpus.CitedBy, "p", "") + `}`
	return `MATCH (start:Paper {id: $id})
		RETURN {citedBy: {nodes: ` + top("start", corpus.CitedBy, "citer", itsCiters) + `}} AS answer`
}

// reachCypher picks the faster of two forms. Neo4j plans both as a pruned
// breadth-first search, because neither asks for the paths themselves.
func reachCypher(follow corpus.Follow, hops int) string {
	const fromStart = `MATCH (start:Paper {id: $id}) `
	if follow == corpus.References {
		return fromStart + levels(follow, hops) + `
			RETURN {totalCount: reduce(total = 0, level IN levels | total + size(level)), nodes: COLLECT { ` + nearestOfLevels() + ` }} AS answer`
	}
	// A start's citers nearly always fill the first page, and then the search has only to count.
	return fromStart + fmt.Sprintf(`CALL (start) { MATCH (start)%s(found) WITH DISTINCT found WHERE found <> start RETURN count(*) AS total }
		WITH start, total, COLLECT { MATCH (start)%s(p) WITH DISTINCT p ORDER BY %s LIMIT %d RETURN {%s} } AS adjacent
		CALL (start, adjacent) { WITH * WHERE size(adjacent) < %[4]d %[6]s RETURN COLLECT { %s } AS wider }
		RETURN {totalCount: total, nodes: CASE size(adjacent) WHEN %[4]d THEN adjacent ELSE wider END} AS answer`,
		hopsUpTo(follow, hops), oneHop(follow), byMostCited("p"), pageSize, entries("p"), levels(follow, hops), nearestOfLevels())
}

// levels binds levels to the papers at each distance from start.
func levels(follow corpus.Follow, hops int) string {
	return `MATCH path = (start)` + hopsUpTo(follow, hops) + `(found)
		WITH start AS origin, found, min(length(path)) AS hops WHERE found <> origin
		WITH hops, collect(found) AS level ORDER BY hops
		WITH collect(level) AS levels`
}

// nearestOfLevels returns the first page, and sorts only the levels that it falls in.
func nearestOfLevels() string {
	return fmt.Sprintf(`UNWIND range(0, size(levels) - 1) AS i
		WITH i, levels[i] AS level WHERE reduce(nearer = 0, before IN levels[..i] | nearer + size(before)) < %d
		UNWIND level AS p
		WITH p ORDER BY i, %s LIMIT %[1]d
		RETURN {%[3]s}`, pageSize, byMostCited("p"), entries("p"))
}

func pathsCypher() string {
	return fmt.Sprintf(`MATCH (source:Paper {id: $from}), (target:Paper {id: $to})
		MATCH path = allShortestPaths((source)%s(target))
		WITH nodes(path) AS chain ORDER BY [p IN chain[1..-1] | [-%s, p.id]] LIMIT %d
		RETURN {nodes: collect({papers: [p IN chain | {%s}]})} AS answer`,
		hopsUpTo(corpus.References, 10), citationCount("p"), chainCount, entries("p"))
}
