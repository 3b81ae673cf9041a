package reply

import (
	"fmt"
	"regexp"
	"strings"

	"citemap/loader/internal/foreign"
	"citemap/loader/internal/format"
	"citemap/loader/internal/text"
)

// refusalError turns a file down in its own words. In a folder, such a file is passed over.
type refusalError struct{ format, message string }

func (e *refusalError) Error() string { return e.message }

func (e *refusalError) Unwrap() error { return &foreign.Error{Format: e.format} }

func errorReply(from, complaint string) error {
	return &refusalError{
		format:  "an error reply of " + from,
		message: fmt.Sprintf("this is an error reply of %s, not its data: %s; make the request again", from, text.Excerpt(complaint)),
	}
}

var errorPageTitle = regexp.MustCompile(`(?is)^\s*<(?:!doctype html|html).*?<title>\s*((?:error )?[45]\d\d\b[^<]*)</title>`)

// detectErrorPage refuses the errors that services send as HTML or plain text.
func detectErrorPage(head format.Head) (format.Reader, error) {
	const longest = 4096
	if !head.Whole || len(head.Text) > longest {
		return format.Reader{}, format.ErrOther
	}
	if match := errorPageTitle.FindStringSubmatch(head.Text); match != nil {
		return format.Reader{}, errorReply("a web server (in HTML)", match[1])
	}
	switch complaint := strings.TrimSpace(head.Text); complaint {
	case "Resource not found.":
		return format.Reader{}, errorReply("Crossref", complaint)
	case "Rate exceeded.":
		return format.Reader{}, errorReply("arXiv", complaint)
	default:
		return format.Reader{}, format.ErrOther
	}
}
