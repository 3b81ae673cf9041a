package entry

import (
	"strings"

	"citemap/internal/identity"
)

// typeNames gives each BibTeX type its names in RIS, CSL, Zotero, EndNote and the databases.
var typeNames = map[string]string{
	"article": "jour jfull ejour mgzn news inpr j journalarticle articlejournal articlemagazine articlenewspaper magazinearticle " +
		"newspaperarticle electronicarticle review letter editorial editorialmaterial note erratum shortsurvey datapaper bookreview",
	"inproceedings": "conf cpaper c conference conferencepaper paperconference proceedingspaper proceedingsarticle conferenceproceedings",
	"book":          "ebook edbook b editedbook monograph",
	"incollection":  "chap echap chapter bookchapter booksection encyclopediaarticle entryencyclopedia",
	"phdthesis":     "thes thesis dissertation",
	"techreport":    "rprt report",
	"unpublished":   "unpb manuscript unpublishedwork",
	"misc": "gen generic elec web data comp pat document preprint postedcontent webpage blogpost post postweblog online " +
		"dataset software computerprogram patent presentation speech",
	"inbook": "", "proceedings": "", "mastersthesis": "", "manual": "", "booklet": "",
}

var types = indexTypes()

func indexTypes() map[string]string {
	index := map[string]string{}
	for bibtex, names := range typeNames {
		for name := range strings.FieldsSeq(bibtex + " " + names) {
			index[name] = bibtex
		}
	}
	return index
}

// SetType takes the first of some names for the kind of work that is known.
// Each may be a list, like "Article; Early Access".
func (e *Entry) SetType(names ...string) {
	for name := range strings.SplitSeq(strings.Join(names, ";"), ";") {
		if e.EntryType == "" {
			e.EntryType = types[strings.Join(identity.Words(name), "")]
		}
	}
}
