package reply

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"citemap/internal/identity"
	"citemap/internal/model"
	"citemap/internal/service"
	"citemap/loader/internal/format"
	"citemap/loader/internal/table"
)

// export is a service's kind of CSV file.
type export struct {
	format   string
	edgeList bool
	// mark must be in the head, and recognises must accept the headers.
	mark       *regexp.Regexp
	recognises func(headers members) bool
	// columns gives each field its headers as plain writes them, the best first.
	columns map[string]string
	add     func(sink format.Sink, line int, row map[string]string) error
}

// Headers that people add to an export, and that only the reader of plain tables knows.
var ownHeaders = []string{"area", "direction", "references", "tags", "citekey"}

var exports = []export{
	{
		format: "OpenAlex CSV", mark: regexp.MustCompile(`(?i)openalex\.org/W\d|\bW\d{7}|authorships\.author`),
		recognises: func(h members) bool {
			return h.hasAny("workid", "authorshipsauthordisplayname", "primarylocationsourcedisplayname", "primarylocationdisplayname",
				"primarytopicdisplayname") || h.hasAll("id", "displayname", "publicationyear")
		},
		// Three generations: labels, dotted paths and flattened names.
		columns: map[string]string{
			"id": "workid id idsopenalex", "doi": "doi idsdoi", "pmid": "pmid idspmid", "title": "title displayname", "abstract": "abstract",
			"authors": "author authors authorshipsauthordisplayname authornames authorshipsrawauthorname",
			"venue":   "source primarylocationsourcedisplayname primarylocationdisplayname hostvenuedisplayname",
			"year":    "year publicationyear", "date": "date publicationdate", "type": "type",
			"volume": "volume bibliovolume", "issue": "issue biblioissue",
			"first page": "firstpage bibliofirstpage", "last page": "lastpage bibliolastpage",
			"publisher": "publisher primarylocationsourcehostorganizationname", "url": "primarylocationlandingpageurl",
			"references": "cites referencedworks", "reference count": "referencecount referencescount referencedworkscount",
			"cited-by":  "citationcount citedbycount",
			"direction": "primarytopicdisplayname primarytopic topic topicsdisplayname",
			"area":      "primarytopicsubfielddisplayname subfield topicssubfielddisplayname",
		},
		add: addOpenAlexRow,
	},
	{
		format: "OpenCitations CSV", edgeList: true, mark: regexp.MustCompile(`(?i)\boci\b|omid:|timespan`),
		recognises: func(h members) bool { return h.hasAll("citing", "cited") && h.hasAny("oci", "timespan", "journalsc") },
		columns:    map[string]string{"citing": "citing", "cited": "cited"},
		add: func(sink format.Sink, line int, row map[string]string) error {
			return addCitation(sink, line, row["citing"], row["cited"])
		},
	},
	{
		format: "OpenCitations Meta CSV", mark: regexp.MustCompile(`(?i)omid:br/`),
		recognises: func(h members) bool { return h.hasAll("id", "title", "pubdate") },
		columns: map[string]string{
			"id": "id", "title": "title", "authors": "author", "type": "type", "venue": "venue", "volume": "volume", "issue": "issue",
			"pages": "page", "publisher": "publisher", "date": "pubdate",
		},
		add: func(sink format.Sink, line int, row map[string]string) error {
			value := func(field string) service.Text { return service.Text(row[field]) }
			return (&metadata{
				ID: value("id"), Title: value("title"), Author: value("authors"), Type: value("type"), Venue: value("venue"),
				Volume: value("volume"), Issue: value("issue"), Page: value("pages"), Publisher: value("publisher"), Date: value("date"),
			}).addTo(sink, line)
		},
	},
}

func plain(header string) string { return strings.Join(identity.Words(header), "") }

func (s Settings) detectCSV(head format.Head) (format.Reader, error) {
	for _, e := range exports {
		if !e.mark.MatchString(head.Text) {
			continue
		}
		sheet, found := table.FindSheet(head, func(headers []string) bool {
			names := members{}
			for _, header := range headers {
				names[plain(header)] = ""
			}
			return e.recognises(names) && !names.hasAny(ownHeaders...) && !s.namesAny(names)
		})
		if found {
			return format.Reader{Format: e.format, EdgeList: e.edgeList, Read: func(r io.Reader, sink format.Sink) error { return e.read(sheet, r, sink) }}, nil
		}
	}
	return format.Reader{}, format.ErrOther
}

// namesAny reports whether --column was given for one of the headers.
func (s Settings) namesAny(headers members) bool {
	return slices.ContainsFunc(s.Columns, func(column string) bool {
		_, header, _ := strings.Cut(column, "=")
		return headers.has(plain(header))
	})
}

func (e export) read(sheet table.Sheet, r io.Reader, sink format.Sink) error {
	headers := sheet.Headers()
	for _, header := range headers {
		sink.Column(header, "")
	}
	places, names := map[string]int{}, model.Map(headers, plain)
	for field, usual := range e.columns {
		for name := range strings.FieldsSeq(usual) {
			if at := slices.Index(names, name); at >= 0 {
				places[field] = at
				sink.Column(headers[at], field)
				break
			}
		}
	}
	row := map[string]string{}
	return sheet.Read(r, sink, func(line int, cells []string) error {
		for field, at := range places {
			row[field] = cells[at]
		}
		return e.add(sink, line, row)
	})
}
