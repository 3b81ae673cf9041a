package corpus

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"citemap/bench/internal/synth"
)

// Generate writes a made-up graph into dir and reads it.
func Generate(dir string, options synth.Options) (*Corpus, error) {
	if err := synth.Write(dir, options); err != nil {
		return nil, err
	}
	return Read(dir)
}

// Read reads a folder that synth wrote, or one laid out like hep-th: papers.csv.gz
// with a key and a date on each line, and citations.tsv.gz with two keys.
func Read(dir string) (*Corpus, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	r := &reader{numbers: map[string]Number{}}
	papers, addPaper, citations, separator := "papers.csv.gz", r.addKeyed, "citations.tsv.gz", "\t"
	if _, err := os.Stat(filepath.Join(dir, synth.PapersFile)); err == nil {
		papers, addPaper, citations, separator = synth.PapersFile, r.addGenerated, synth.CitationsFile, ","
	}
	if err := eachRecord(filepath.Join(dir, papers), addPaper); err != nil {
		return nil, err
	}
	err = eachRecord(filepath.Join(dir, citations), func(line string) error {
		citing, cited, _ := strings.Cut(line, separator)
		return r.addCitation(citing, cited)
	})
	if err != nil {
		return nil, err
	}
	return r.corpus(dir), nil
}

type reader struct {
	papers []Paper
	// numbers goes by the spelling in the file of citations.
	numbers map[string]Number
	edges   []edge
}

func (r *reader) add(citedAs string, paper Paper) {
	r.numbers[citedAs] = Number(len(r.papers))
	r.papers = append(r.papers, paper)
}

func (r *reader) addKeyed(line string) error {
	key, date, _ := strings.Cut(line, ",")
	paper := Paper{ID: "key:" + key, Date: date}
	if date != "" {
		day, err := time.Parse(time.DateOnly, date)
		if err != nil {
			return err
		}
		paper.Year = day.Year()
	}
	r.add(key, paper)
	return nil
}

func (r *reader) addGenerated(line string) error {
	var p synth.Paper
	if err := json.Unmarshal([]byte(line), &p); err != nil {
		return err
	}
	id := "doi:" + p.DOI
	if p.ArXiv != "" {
		id = "arxiv:" + p.ArXiv
	}
	r.add(cmp.Or(p.DOI, p.ArXiv), Paper{ID: id, Title: p.Title, Date: p.Date, Year: p.Year, Reported: p.Citations})
	return nil
}

func (r *reader) addCitation(citing, cited string) error {
	from, knowsCiting := r.numbers[citing]
	to, knowsCited := r.numbers[cited]
	if !knowsCiting || !knowsCited {
		return fmt.Errorf("%q or %q is not among the papers", citing, cited)
	}
	if from != to {
		r.edges = append(r.edges, edge{from, to})
	}
	return nil
}

func (r *reader) corpus(dir string) *Corpus {
	slices.SortFunc(r.edges, func(a, b edge) int { return int(cmp.Or(a.from-b.from, a.to-b.to)) })
	edges := slices.Compact(r.edges)
	return &Corpus{
		Dir: dir, Papers: r.papers, Citations: len(edges),
		references: newAdjacency(len(r.papers), edges, func(e edge) (Number, Number) { return e.from, e.to }),
		citers:     newAdjacency(len(r.papers), edges, func(e edge) (Number, Number) { return e.to, e.from }),
	}
}

// eachRecord passes on each line of a file but the header, which JSON Lines does not have.
func eachRecord(path string, use func(line string) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var content io.Reader = file
	if filepath.Ext(path) == ".gz" {
		if content, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	lines := bufio.NewScanner(content)
	hasHeader := filepath.Ext(path) != ".jsonl"
	for number := 1; lines.Scan(); number++ {
		if number == 1 && hasHeader {
			continue
		}
		if err := use(lines.Text()); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	return lines.Err()
}
