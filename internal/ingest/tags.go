package ingest

import (
	"cmp"
	"slices"
	"strings"

	"citemap/internal/model"
)

func tagSet(tags []string) []string {
	return model.SetWithout(model.Map(tags, func(tag string) string { return strings.TrimPrefix(strings.TrimSpace(tag), "#") }), "")
}

// tag replaces the tags that this source gave the paper on an earlier load, so
// that one removed from a library goes from the map too. Other sources' tags stay.
func (p *part) tag(paper *model.Node, tags []string) {
	if len(tags)+len(paper.TaggedBy)+len(paper.Tags) == 0 {
		return
	}
	taggings := slices.Clone(paper.TaggedBy)
	if p.lineOf(paper) == 0 && p.source.Kind != model.SourcePerson {
		taggings = slices.DeleteFunc(taggings, func(t model.Tagging) bool { return t.Source == p.source.ID })
	}
	for _, tag := range tagSet(tags) {
		taggings = append(taggings, model.Tagging{Tag: tag, Source: p.source.ID})
	}
	setTaggings(paper, taggings)
}

func setTaggings(paper *model.Node, taggings []model.Tagging) {
	slices.SortFunc(taggings, func(a, b model.Tagging) int {
		return cmp.Or(cmp.Compare(a.Tag, b.Tag), cmp.Compare(a.Source, b.Source))
	})
	paper.TaggedBy = slices.Compact(taggings)
	if !slices.Contains(paper.Edited, tagsField) {
		paper.Tags = tagSet(model.Map(paper.TaggedBy, func(t model.Tagging) string { return t.Tag }))
	}
}
