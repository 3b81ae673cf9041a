// Package report prints results as Markdown, a row at a time.
package report

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// Report keeps results apart from news of progress, so that they can be pasted as they are.
type Report struct {
	out, progress io.Writer
	began         time.Time
	targets       [][]string
}

// New returns an empty report.
func New(out, progress io.Writer) *Report {
	return &Report{out: out, progress: progress, began: time.Now()}
}

// Progress says what is being done.
func (r *Report) Progress(format string, args ...any) {
	fmt.Fprintf(r.progress, "[%s] %s\n", time.Since(r.began).Round(time.Second), fmt.Sprintf(format, args...))
}

// Heading begins a group of tables.
func (r *Report) Heading(title string) { fmt.Fprintf(r.out, "\n## %s\n", title) }

// Paragraph prints some text.
func (r *Report) Paragraph(format string, args ...any) { fmt.Fprintf(r.out, "\n"+format+"\n", args...) }

// Table begins a table, to which Row adds.
func (r *Report) Table(title string, columns ...string) {
	fmt.Fprintf(r.out, "\n### %s\n\n", title)
	r.Row(columns...)
	fmt.Fprintln(r.out, strings.Repeat("|---", len(columns))+"|")
}

// Row adds to the last table.
func (r *Report) Row(cells ...string) { fmt.Fprintf(r.out, "| %s |\n", strings.Join(cells, " | ")) }
