package table_test

import (
	"testing"

	"citemap/loader/internal/format/formattest"
)

var dialects = map[string]formattest.Case{
	"Scopus, with shifted cells": {
		Content: "Authors,Author full names,Title,Source title,Art. No.,Page start,Page end,Cited by,Abstract,Author Keywords,Index Keywords," +
			"Funding Text 1,Funding Text 2,References,Document Type,EID\n" +
			`Doe J.,"Doe, Jo (57000000001)",Tides,J. Ex.,,1,9,3,[No abstract available],"sand, wet; kelp",ocean,a,b,c,"Roe K.; Poe L., Dunes, (2019); Seaware",Review,2-s2.0-1` + "\n" +
			`[No author name available],,CO<inf>2</inf>,J. Ex.,e7,,,,,,,a,10.5555/b,Conference paper,2-s2.0-2`,
		Papers: []string{
			"Tides | key:2-s2.0-1 | by Doe, Jo | type article | in J. Ex. | pp 1-9 | #sand, wet; kelp | Scopus counts 3 -1 | loose <Roe K.; Poe L., Dunes, (2019)>; <Seaware>",
			"CO2 | key:2-s2.0-2 | type inproceedings | in J. Ex. | pp e7 | cites doi:10.5555/b",
		},
	},
	"Web of Science, whose quotes are text": {
		Content: "PT\tAU\tAF\tTI\tID\tAB\tCR\tNR\tPY\tUT\n" +
			"J\tDoe, J\tDoe, Jo\t\"Tides\tKELP\tSo they \"say\"\tRoe K, 2018, J EX, DOI 10.5555/b; SEAWARE\t2\t2020\tWOS:1\t\n" +
			"J\tRoe, K\t\t\"\"\"Dunes\"\" at night\"\t\t\t\t\t2021\tWOS:2\t\n",
		Papers: []string{
			`"Tides | key:WOS:1 | by Doe, Jo | 2020 | abstract So they "say" | Web of Science counts -1 2 | cites doi:10.5555/b | loose <SEAWARE>`,
			`"Dunes" at night | key:WOS:2 | by Roe, K | 2021`,
		},
	},
	"Web of Science's workbook": {
		Content: "Article Title;Times Cited, WoS Core;Publication Date;Publication Year;Start Page;End Page;UT (Unique WOS ID)\nTides;4;JUL 15;2020;1;9;WOS:1\n",
		Papers:  []string{"Tides | key:WOS:1 | pp 1-9 | 2020 | Web of Science counts 4 -1"},
	},
	"Zotero": {
		Content: "Key,Item Type,Title,ISBN,Abstract Note,Extra,Manual Tags,Automatic Tags,References\n" +
			"ABCD2345,bookSection,Tides,9780000000002,,\"Citation Key: doe21\narXiv:2101.99901 [cs]\nPMID: 99999901\",to read,Sand,US1\n",
		Papers: []string{"Tides | arxiv:2101.99901; key:ABCD2345; key:doe21; pmid:99999901 | @doe21 | type incollection | #to read"},
	},
	"a plain table": {
		Content: "citekey,title,entry type,issue,publisher,tags,keywords,references\n" +
			`doe21,'=Tides,software,2,'Sea,'-wet; to read,"sand, kelp","Doe J.; Roe K., Dunes, J. Ex., 4, (2020); 10.5555/b"`,
		Papers: []string{"=Tides | key:doe21 | @doe21 | type software | no 2 | from 'Sea | #-wet; to read; sand; kelp | " +
			"cites doi:10.5555/b | loose <Doe J.; Roe K., Dunes, J. Ex., 4, (2020)>"},
	},
}

func TestDialects(t *testing.T) { formattest.Run(t, defaults.DetectDelimited, dialects) }

func FuzzDialects(f *testing.F) {
	formattest.Fuzz(f, defaults.DetectDelimited, formattest.Contents(dialects)...)
}
