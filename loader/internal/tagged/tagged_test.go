package tagged_test

import (
	"testing"

	"citemap/loader/internal/format/formattest"
	"citemap/loader/internal/tagged"
)

var cases = map[string]formattest.Case{
	"RIS": {
		Content: "TY  - CHAP\nID  - doe21\nTI  - Tides &amp; <i>dunes</i>\nat night\nAU  - Doe, Jo\nAU  - Roe, Kay\nA2  - Poe, Lee\nT2  - Coasts\n" +
			"VL  - 4\nIS  - 2\nSP  - 1\nEP  - 9\nPB  - Sea\nPY  - 2021\nDA  - 2021/03/04/\nDO  - 10.5555/A\nSN  - 9780000000002\n" +
			"KW  - to read\nsand, wet\nAB  - We count.\nUR  - https://arxiv.org/abs/2101.99901\nL1  - files/1.pdf\nER  - \n",
		Papers: []string{"Tides & dunes at night | arxiv:2101.99901; doi:10.5555/a; key:doe21 | @doe21 | by Doe, Jo; Roe, Kay | type incollection | " +
			"in Coasts | vol 4 | no 2 | pp 1-9 | from Sea | 2021 | on 2021-03-04 | abstract We count. | #to read; sand, wet | at https://arxiv.org/abs/2101.99901"},
	},
	"RIS from Ovid": {
		Content: "1.\nTY  - JOUR\nID  - 2019-1-001\nT1  - Tides\nA1  - Doe, Jo\nY1  - 2019//\nKW  - *Sand\nSP  - No\nEP  - Specified\nL2  - http://ovidsp.ovid.com/x\nER  -\n" +
			"NL  - J Ex\n\nLink to the text: https://example.org\n\n2.\nTY  - JOUR\nT1  - Dunes\nN1  - doi: 10.5555/d\nN1  - https://arxiv.org/abs/2101.99909\nAN  - 99999901\nDB  - Ovid MEDLINE(R)\nER  -\nNL  - J Ex\n",
		Papers: []string{"Tides | by Doe, Jo | type article | 2019", "Dunes | doi:10.5555/d; pmid:99999901 | type article"},
	},
	"RIS from Scopus": {
		Content: "TY  - JOUR\nTI  - Tides\nC7  - 1001\nC2  - 99999901\nDB  - Scopus\nN1  - Cited By :7\nN1  - References: Doe, J., Dunes; a life (2015) J. Ex., 2;\n" +
			"Roe, K., Reefs (2016) J. Ex., 3. , 10.5555/bUR  - https://www.scopus.com/r?eid=2-s2.0-12\nER  -\n",
		Papers: []string{"Tides | key:2-s2.0-12; pmid:99999901 | type article | pp 1001 | at https://www.scopus.com/r?eid=2-s2.0-12 | " +
			"Scopus counts 7 -1 | cites doi:10.5555/b | loose <Doe, J., Dunes; a life (2015) J. Ex., 2>"},
	},
	"RIS as typed": {
		Content:  "Provider: Sea Press\nContent: text/plain; charset=\"utf-8\"\n\nTY - JOUR\nTI - Tides\n  TY  - BOOK\n  BT  - Dunes\nER\nTY  - JOUR\nER  -\nTY\t- JOUR\nTI  -Reefs",
		Papers:   []string{"Tides | type article", "Dunes | type book", "Reefs | type article"},
		Problems: []string{"9: the record has neither", "11: the last record has no ER"},
	},
	"MEDLINE": {
		Content: "\nPMID- 99999901\nIS  - 1234-5678 (Print)\nVI  - 4\nIP  - 2\nDP  - 2019 Mar 4\nTI  - [Tides at \n      night].\nLID - e7 [pii]\n" +
			"LID - 10.5555/a-very-\n      long [doi]\nFAU - Doe, Jo\nAU  - Doe J\nCN  - Sea Group\nJT  - J Ex\nMH  - Sand\nOT  - kelp\nPMC - PMC12\n" +
			"CIN - J Ex. 2020. PMID: 99999909\n\nPMID- 99999902\nBTI - Dunes\nDP  - 2001 Winter\nAU  - Roe K\n",
		Papers: []string{
			"Tides at night | doi:10.5555/a-very-long; pmcid:PMC12; pmid:99999901 | by Doe, Jo; Sea Group | type article | in J Ex | vol 4 | no 2 | pp e7 | 2019 | on 2019-03-04 | #kelp",
			"Dunes | pmid:99999902 | by Roe K | type book | 2001",
		},
	},
	"Web of Science, two files joined": {
		Content: "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nAU Doe, J\n   Roe, K\nAF Doe, Jo\n   Roe, Kay\nTI Tides at\n   AN odd hour\nSO J EX\n" +
			"DT Article; Early Access\nDE wet sand; high\n   water\nID KELP\nCR Poe L, 2017, J EX, V1, P1, DOI 10.5555/c\n   SEAWARE; A TOOL\nNR 2\nTC 0\n" +
			"PD JUL 15\nPY 2020\nVL 4\nBP 10\nEP +\nUT WOS:1\nER\n\nEFFN Thomson Reuters Web of Science\nVR 1.0\nPT C\nTI Dunes\nEA FEB 2026\nUT ISI:2\nER\nEF",
		Papers: []string{
			"Tides at AN odd hour | key:WOS:1 | by Doe, Jo; Roe, Kay | type article | in J EX | vol 4 | pp 10 | 2020 | on 2020-07-15 | " +
				"#wet sand; high water | Web of Science counts 0 2 | cites doi:10.5555/c | loose <SEAWARE; A TOOL>",
			"Dunes | key:WOS:2 | type inproceedings | 2026",
		},
	},
	"EndNote": {
		Content: "%0 Conference Paper\n%T Tides\n%A Doe, Jo\n%A Roe, Kay\n%B Coasts\n%D 2021\n%P 1-9\n%R 10.5555/a\n%F doe21\n%K sand\nkelp\n\n" +
			"%0 Journal Article\n%T Dunes\n%J arXiv preprint arXiv:2101.99901\n",
		Papers: []string{
			"Tides | doi:10.5555/a; key:doe21 | @doe21 | by Doe, Jo; Roe, Kay | type inproceedings | in Coasts | pp 1-9 | 2021 | #sand; kelp",
			"Dunes | arxiv:2101.99901 | type article | in arXiv preprint arXiv:2101.99901",
		},
	},
}

func TestRead(t *testing.T) { formattest.Run(t, tagged.Detect, cases) }

func TestOtherFilesThatHoldARecord(t *testing.T) {
	formattest.WantOther(t, tagged.Detect, "title,ris\nTides,\"\nTY  - JOUR\nER  -\"\n", "PT\tAU\tTI\nJ\tDoe, J\tTides\n", "PMID: 99999901\n")
}

func FuzzRead(f *testing.F) { formattest.Fuzz(f, tagged.Detect, formattest.Contents(cases)...) }
