package foreign

import "slices"

// A service's records share names like title and id with a plain table, but
// keep their other facts where a table's reader would lose them.
var services = []struct {
	keys   []string
	format string
}{
	{[]string{"authorships"}, "OpenAlex JSON"},
	{[]string{"abstract_inverted_index"}, "OpenAlex JSON"},
	{[]string{"meta", "results", "group_by"}, "OpenAlex JSON"},
	{[]string{"message-type"}, "Crossref JSON"},
	{[]string{"DOI", "is-referenced-by-count"}, "Crossref JSON"},
	{[]string{"type", "issued"}, "CSL-JSON"},
	{[]string{"type", "container-title"}, "CSL-JSON"},
	{[]string{"paperId", "externalIds"}, "Semantic Scholar JSON"},
	{[]string{"corpusid", "externalids"}, "Semantic Scholar JSON"},
	{[]string{"data", "offset", "citingPaper"}, "Semantic Scholar JSON"},
	{[]string{"data", "offset", "citedPaper"}, "Semantic Scholar JSON"},
	{[]string{"submitter", "journal-ref"}, "arXiv's metadata snapshot"},
	{[]string{"$schema"}, "JSON with a $schema"},
}

// JSON returns an *Error if the keys near the top of a JSON file are a service's.
func JSON(keys []string) error {
	for _, service := range services {
		if !slices.ContainsFunc(service.keys, func(key string) bool { return !slices.Contains(keys, key) }) {
			return &Error{Format: service.format}
		}
	}
	return nil
}
