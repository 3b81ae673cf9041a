package measure

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"citemap/bench/internal/client"
	"citemap/bench/internal/corpus"
	"citemap/bench/internal/synth"
	"citemap/bench/internal/workload"
)

const (
	tides = `{"id":"doi:10.5555/a","title":"Tides","year":2001}`
	dunes = `{"year":2002,"title":"Dunes","id":"doi:10.5555/b"}`
	right = `{"data":{"answer":{"id":"doi:10.5555/c","title":"Coasts","year":2003,` +
		`"references":{"totalCount":2,"nodes":[` + dunes + `,` + tides + `]},"citedBy":{"totalCount":0,"nodes":[]}}}}`
)

// coastsPage is the workload to which right is the reply.
func coastsPage(t *testing.T) *workload.Workload {
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, synth.PapersFile), []byte(`{"doi":"10.5555/a","title":"Tides","year":2001}
{"doi":"10.5555/b","title":"Dunes","year":2002,"citation_count":5}
{"doi":"10.5555/c","title":"Coasts","year":2003}`), 0o600)
	os.WriteFile(filepath.Join(dir, synth.CitationsFile), []byte("citing,cited\n10.5555/c,10.5555/a\n10.5555/c,10.5555/b"), 0o600)
	c, err := corpus.Read(dir)
	if err != nil {
		t.Fatal(err)
	}
	return workload.LastPage(c)
}

// replying serves the replies in turn, and then the last for ever.
func replying(t *testing.T, replies ...string) client.Contender {
	var served atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, replies[min(int(served.Add(1)), len(replies))-1])
	}))
	t.Cleanup(server.Close)
	return client.Citemap("the stub", server.Listener.Addr().String())
}

func TestAWrongAnswerFailsTheRunEvenAfterRightOnes(t *testing.T) {
	page := coastsPage(t)
	for name, c := range map[string]struct{ reply, complaint string }{
		"order":   {strings.Replace(right, dunes+","+tides, tides+","+dunes, 1), "wrong answer"},
		"count":   {strings.Replace(right, `"totalCount":2`, `"totalCount":3`, 1), "wrong answer"},
		"year":    {strings.Replace(right, "2001", "null", 1), "wrong answer"},
		"missing": {strings.Replace(right, ","+tides, "", 1), "wrong answer"},
		"null":    {`{"data":{"answer":null}}`, "wrong answer"},
		"error":   {`{"errors":[{"message":"no store"}],` + right[1:], "no store"},
		"HTML":    {`<h1>Bad gateway</h1>`, "Bad gateway"},
	} {
		t.Run(name, func(t *testing.T) {
			entries := []Entry{{replying(t, right, right, c.reply), page}}
			if _, err := (Turn{}).Interleave(t.Context(), 2, entries); err != nil {
				t.Fatalf("the right answer failed: %v", err)
			}
			if _, err := (Turn{}).Run(t.Context(), entries[0]); err == nil || !strings.Contains(err.Error(), c.complaint) {
				t.Errorf("got %v, want %q", err, c.complaint)
			}
		})
	}
}

func TestARefusalNamesItsLimit(t *testing.T) {
	refusing := replying(t, `{"errors":[{"message":"too slow","extensions":{"code":"LIMIT_EXCEEDED","limit":"timeout"}}]}`)
	_, err := Turn{}.Run(t.Context(), Entry{refusing, coastsPage(t)})
	if refusal, ok := errors.AsType[*client.RefusalError](err); !ok || refusal.Limit != "timeout" {
		t.Errorf("got %v", err)
	}
}

func TestClientsShareOnePass(t *testing.T) {
	page := coastsPage(t)
	for range 19 {
		page.Questions = append(page.Questions, page.Questions[0])
	}
	sample, err := Turn{Clients: 8}.Run(t.Context(), Entry{replying(t, right), page})
	if err != nil || sample.Requests() != 20 {
		t.Errorf("got %d requests and %v, want 20", sample.Requests(), err)
	}
}
