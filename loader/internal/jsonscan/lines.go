package jsonscan

import (
	"errors"
	"io"
	"slices"

	"citemap/loader/internal/format"
	"citemap/loader/internal/text"
)

// IsLines reports whether a file that starts with head has one record a line.
func IsLines(head string) bool {
	const sample = 60
	lines := slices.DeleteFunc(text.FirstLines(head, sample), func(line string) bool { return line[0] == '/' || line[0] == '#' })
	records := 0
	for _, line := range lines {
		if len(line) > 1 && line[0] == '{' {
			records++
		}
	}
	return records > 1 && records*2 > len(lines) && lines[0][0] != '['
}

// EachLine gives read a scanner of each line in turn, so that a record that is
// cut short is skipped and does not take the next with it.
func EachLine(r io.Reader, sink format.Sink, read func(*Scanner) error) error {
	lines, scanner := text.NewLines(r), New(nil)
	for line, ok := lines.Next(); ok; line, ok = lines.Next() {
		scanner.Restart(line)
		if err := read(scanner); errors.Is(err, ErrCutShort) {
			sink.Skip(line.Number, "not valid JSON: the record is not closed on its line")
		} else if err != nil {
			return err
		}
	}
	return lines.Err()
}
