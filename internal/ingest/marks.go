package ingest

import (
	"fmt"
	"strconv"
	"strings"

	"citemap/internal/model"
)

// A mark is a name that means something within one source only. It begins with
// that source's number, so it goes when the source does, and a restore renumbers it.

func markIn(source model.SourceID, name string) string { return fmt.Sprintf("%d/%s", source, name) }

func splitMark(mark string) (source model.SourceID, name string, isMark bool) {
	digits, name, _ := strings.Cut(mark, "/")
	number, err := strconv.ParseInt(digits, 10, 32)
	return model.SourceID(number), name, err == nil
}

func (p *part) markOf(c claim) string { return markIn(p.source.ID, c.mark) }

// fileMark stands for the note of a vault's file, whatever its id.
func fileMark(file model.SourceID) string { return markIn(file, "file") }
