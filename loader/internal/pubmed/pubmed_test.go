package pubmed_test

import (
	"strings"
	"testing"

	"citemap/loader/internal/format/formattest"
	"citemap/loader/internal/pubmed"
)

const kelp = `<PubmedArticle><MedlineCitation><PMID>99999901</PMID></MedlineCitation></PubmedArticle>`

var cases = map[string]formattest.Case{
	"an article": {
		Content: `<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID Version="1">99999901</PMID><Article>
<Journal><JournalIssue><Volume>4</Volume><Issue>2</Issue><PubDate><Year>2021</Year><Month>Mar</Month><Day>04</Day></PubDate></JournalIssue><Title>J Ex</Title></Journal>
<ArticleTitle>Growth <i>in vitro</i> of CO<sub>2</sub>.</ArticleTitle>
<ELocationID EIdType="pii">e7</ELocationID><ELocationID EIdType="doi" ValidYN="N">10.5555/wrong</ELocationID><ELocationID EIdType="doi">10.5555/a</ELocationID>
<Abstract><AbstractText Label="AIM">p&lt;0.05</AbstractText><AbstractText>More.</AbstractText></Abstract>
<AuthorList><Author><LastName>Doe</LastName><ForeName>Jo</ForeName></Author><Author><CollectiveName>Sea Group</CollectiveName></Author></AuthorList></Article>
<KeywordList><Keyword>kelp</Keyword></KeywordList><CommentsCorrectionsList>
<CommentsCorrections RefType="Cites"><PMID>99999902</PMID></CommentsCorrections>
<CommentsCorrections RefType="ErratumIn"><PMID>99999903</PMID></CommentsCorrections></CommentsCorrectionsList></MedlineCitation>
<PubmedData><ArticleIdList><ArticleId IdType="pmc">PMC12</ArticleId></ArticleIdList><ReferenceList>
<Reference><Citation>Roe K. Dunes.</Citation></Reference><ReferenceList><Reference><ArticleIdList>
<ArticleId IdType="doi">10.5555/b</ArticleId><ArticleId IdType="pubmed">99999904</ArticleId></ArticleIdList></Reference></ReferenceList>
</ReferenceList></PubmedData></PubmedArticle><DeleteCitation><PMID>99999905</PMID></DeleteCitation></PubmedArticleSet>`,
		Papers: []string{"Growth in vitro of CO2 | doi:10.5555/a; pmcid:PMC12; pmid:99999901 | by Doe, Jo; Sea Group | type article | in J Ex | " +
			"vol 4 | no 2 | pp e7 | 2021 | on 2021-03-04 | abstract AIM: p<0.05\n\nMore. | #kelp | cites pmid:99999902; pmid:99999904=doi:10.5555/b | loose <Roe K. Dunes.>"},
	},
	"a chapter, after another file": {
		Content: kelp + `<?xml version="1.0"?><PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>99999902</PMID>
<Book><BookTitle>Coasts</BookTitle><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></Book>
<ArticleTitle>Tides</ArticleTitle></BookDocument></PubmedBookArticle></PubmedArticleSet>`,
		Papers: []string{"pmid:99999901 | type article", "Tides | pmid:99999902 | type incollection | in Coasts | 1998"},
	},
}

func TestRead(t *testing.T) { formattest.Run(t, pubmed.Detect, cases) }

func TestWholeArticlesSurviveAFault(t *testing.T) {
	for tail, cause := range map[string]string{
		"<PubmedArticle><Medline": "line 2: the XML ends too soon",
		"<PubmedArticle></Other>": "line 2: not valid XML",
	} {
		got, err := formattest.Read(pubmed.Detect, "<PubmedArticleSet>"+kelp+"\n"+tail)
		if len(got.Records) != 1 || err == nil || !strings.HasPrefix(err.Error(), cause) {
			t.Errorf("got %d records and %v, want 1 and %q", len(got.Records), err, cause)
		}
	}
}

func FuzzRead(f *testing.F) { formattest.Fuzz(f, pubmed.Detect, formattest.Contents(cases)...) }
