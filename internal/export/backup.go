package export

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"

	"citemap/internal/archive"
	"citemap/internal/model"
	"citemap/internal/store"
)

// backup writes the lines of citemap's own format. One map always gives the same bytes, in either store.
type backup struct {
	*part
	out   *bufio.Writer
	lines int
}

func writeBackup(ctx context.Context, p *part, out *bufio.Writer) error {
	b := &backup{part: p, out: out}
	header := archive.Header{Type: archive.HeaderType, Version: archive.Version, Of: p.Description, Truncated: p.Truncated}
	fmt.Fprintf(out, "%s\n", archive.Encode(header))
	for _, step := range []func(context.Context) error{b.sources, b.nodes, b.edges, b.deletions, p.unchanged} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "%s\n", archive.Encode(archive.End{Type: archive.EndType, Lines: b.lines}))
	return nil
}

func (b *backup) write(line []byte) {
	b.lines++
	fmt.Fprintf(b.out, "%s\n", line)
}

// sources gives a part of the map only its own, since their names are the user's paths.
func (b *backup) sources(ctx context.Context) error {
	sources, err := b.store.Sources(ctx)
	if err != nil {
		return err
	}
	if !b.isWhole() {
		var used model.Sources
		if err := cmp.Or(
			b.eachNode(ctx, b.keys, func(node *model.Node) { used = used.With(node.Sources...) }),
			b.eachEdge(ctx, model.EdgeKinds(), func(edge model.Edge) { used = used.With(edge.Sources...) }),
		); err != nil {
			return err
		}
		sources = slices.DeleteFunc(sources, func(source model.Source) bool { return !used.Has(source.ID) })
	}
	for _, s := range sources {
		b.write(archive.Encode(archive.Source{Type: archive.SourceType, Number: s.ID, Kind: s.Kind, Name: s.Name, Namespace: s.Namespace}))
	}
	return nil
}

func (b *backup) nodes(ctx context.Context) error {
	return b.eachNode(ctx, b.keys, func(node *model.Node) {
		b.write(archive.Node{Node: node, Distinct: b.idsOf(node.DistinctFrom)}.Encode())
	})
}

// idsOf leaves out the nodes that are not in the part.
func (b *backup) idsOf(keys []model.Key) []string {
	return withoutBlanks(model.Map(keys, func(key model.Key) string { return b.ids[key] })...)
}

func (b *backup) edges(ctx context.Context) error {
	const targetsInLine = 1000
	return b.eachEdgeBatch(ctx, model.EdgeKinds(), func(edges []model.Edge) {
		for edge, all := range store.Fans(edges) {
			for targets := range slices.Chunk(all, targetsInLine) {
				b.write(archive.Encode(archive.Edges{
					Type: archive.EdgesType, Kind: edge.Kind.String(), From: b.ids[edge.From], To: b.idsOf(targets),
					Rank: int32(edge.Rank), CiterRank: int32(edge.CiterRank), Sources: edge.Sources,
				}))
			}
		}
	})
}

// deletions belong to no direction or neighbourhood.
func (b *backup) deletions(ctx context.Context) error {
	if !b.isWhole() {
		return nil
	}
	deletions, err := b.store.Deletions(ctx)
	slices.SortFunc(deletions, func(a, b model.Deletion) int {
		return cmp.Or(cmp.Compare(a.Edge, b.Edge), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Target, b.Target))
	})
	for _, d := range deletions {
		b.write(archive.Encode(archive.Deletion{Type: archive.DeletionType, Edge: d.Edge.String(), Name: d.Name, Target: d.Target}))
	}
	return err
}
