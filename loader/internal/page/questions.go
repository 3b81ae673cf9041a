package page

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A title has no mark in copied text. It shows only by its question mark, and
// by a capital letter where the sentence around it would have none.

const (
	auxiliary = `(?:am|is|are|was|were|do|does|did|has|have|had|can|could|should|would|must|might|shall|will|may)` +
		`(?:n['’]t|['’]t|not)?|won['’]t`
	interrogative = `(?:why|how|what|when|where|which|who|whom|whose)(?:['’]s)?`
	preposition   = `(?:in|to|at|on|under|for|by|from|with)`
)

var (
	opener = regexp.MustCompile(`(?i)^(?:` + auxiliary + `|` + interrogative + `|if|` + preposition + ` ` + interrogative + `),? `)
	// Unlike "When models fail, ...", these words can only begin a question.
	sureOpener   = regexp.MustCompile(`(?i)^(?:` + interrogative + ` )?(?:` + auxiliary + `) `)
	alsoAName    = regexp.MustCompile(`^(?:Will|May) `)
	nameOrMonth  = regexp.MustCompile(`^(?:Will|May) (?:\d|\p{Lu}\p{Ll})`)
	titleCased   = regexp.MustCompile(`^\p{Lu}\p{Ll}+(?:[ ,:?]|$)`)
	sentenceEnd  = regexp.MustCompile(`[.!]['"’”)\]]* `)
	abbreviation = regexp.MustCompile(`(?:^|[ (.])(?:\p{L}|vs|al|cf|Dr|Mr|Ms|Mrs|St|Prof|Fig|approx)$`)
	ownVoice     = regexp.MustCompile(`^(?:So|But|And|Or|Yet|Then|Now|Still|Well)\b|[:—] ?\p{Ll}|^\p{Ll}+ |^\S+(?: \S+)?$`)
	carriesOn    = regexp.MustCompile(`^(?:[.,;:)]| ?[—–]| \p{Ll}+\b)`)
)

// findQuestions returns the questions of an answer in order. The prose of the
// whole page tells which capitalised words are names.
func findQuestions(paragraphs, prose []string) []question {
	names := namesIn(prose)
	var questions []question
	for i, paragraph := range paragraphs {
		from := 0
		for part := range strings.SplitAfterSeq(paragraph, "?") {
			end := from + len(part)
			if q, ok := questionIn(paragraph, from, end, names); ok {
				q.paragraph = i
				questions = append(questions, q)
			}
			from = end
		}
	}
	// Of two titles in a row, the second may show that both are inside a sentence.
	for i := len(questions) - 2; i >= 0; i-- {
		q, next := &questions[i], questions[i+1]
		if q.standing == freestanding && next.standing == embedded && q.adjoins(next) {
			q.standing = embedded
		}
	}
	return questions
}

func (q question) adjoins(next question) bool {
	return q.paragraph == next.paragraph && next.start == q.start+len(q.text)+1
}

// questionIn finds the question that ends at paragraph[end] and begins no
// earlier than from.
func questionIn(paragraph string, from, end int, names map[string]bool) (question, bool) {
	const longestSentence = 2000
	after := paragraph[end:min(len(paragraph), end+40)]
	next, _ := utf8.DecodeRuneInString(after)
	insideWordOrQuote := after != "" && (unicode.IsLetter(next) && !unicode.IsUpper(next) || strings.ContainsRune(`'"’”`, next))
	if !strings.HasSuffix(paragraph[from:end], "?") || insideWordOrQuote {
		return question{}, false
	}
	sentence := lastSentence(paragraph[from:end])
	if len(sentence) > longestSentence || sentence == "?" {
		return question{}, false
	}
	inSentence := carriesOn.MatchString(after)
	offset := innerOpener(sentence)
	if !inSentence && opener.MatchString(sentence) && alsoAName.MatchString(sentence[offset:]) {
		offset = 0
	}
	if offset == 0 && inSentence && !sureOpener.MatchString(sentence) {
		offset = strayCapital(sentence, names)
	}
	q := question{text: sentence[offset:], start: end - len(sentence) + offset}
	introduced := strings.HasSuffix(sentence[:offset], ": ")
	switch {
	case offset > 0 && !introduced, inSentence && startsUpper(q.text):
		q.standing = embedded
	case q.start == 0, introduced, ownVoice.MatchString(q.text):
		q.standing = rhetorical
	default:
		q.standing = freestanding
	}
	return q, true
}

func lastSentence(s string) string {
	start := 0
	for _, end := range sentenceEnd.FindAllStringIndex(s, -1) {
		if !abbreviation.MatchString(s[max(0, end[0]-10):end[0]]) {
			start = end[1]
		}
	}
	return strings.TrimLeft(s[start:], " ,;")
}

// innerOpener returns the offset of a capitalised question word inside a
// sentence, or 0.
func innerOpener(sentence string) int {
	previous := 0
	for _, at := range innerWords(sentence) {
		rest := sentence[at:]
		if word := opener.FindString(rest); word != "" && startsUpper(word) && !startsUpper(word[1:]) && !nameOrMonth.MatchString(rest) {
			// As in "Attention Is All You Need".
			insideName := titleCased.MatchString(sentence[previous:]) && titleCased.MatchString(rest[len(word):])
			if !insideName {
				return at
			}
		}
		previous = at
	}
	return 0
}

// strayCapital returns the offset at which a title with no question word
// begins, or 0.
func strayCapital(sentence string, names map[string]bool) int {
	for _, at := range innerWords(sentence) {
		rest := sentence[at:]
		if word := titleCased.FindString(rest); word != "" && !names[bare(word)] && strings.Count(rest, " ") >= 2 {
			return at
		}
	}
	return 0
}

// innerWords returns the offset of each word but the first.
func innerWords(sentence string) []int {
	var offsets []int
	previous := rune(0)
	for at, r := range sentence {
		if strings.ContainsRune(" (—", previous) && unicode.IsLetter(r) {
			offsets = append(offsets, at)
		}
		previous = r
	}
	return offsets
}

// namesIn returns the words that have a capital inside a plain statement.
func namesIn(prose []string) map[string]bool {
	names := map[string]bool{}
	for _, paragraph := range prose {
		for _, sentence := range sentenceEnd.Split(paragraph, -1) {
			statement := sentence[strings.LastIndex(sentence, "?")+1:]
			for i, word := range strings.Fields(statement) {
				if i > 0 && startsUpper(word) {
					names[bare(word)] = true
				}
			}
		}
	}
	return names
}

func bare(word string) string {
	return strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
}

func startsUpper(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first)
}
