// Package servicetest serves an invented literature the way each web service
// would, and fails the test on any request that breaks the service's documented rules.
package servicetest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// The services, each under its own path.
const (
	OpenAlex        = "openalex"
	SemanticScholar = "s2"
	Crossref        = "crossref"
	ArXiv           = "arxiv"
)

// Paper is one paper of the literature. Its number gives its ids in OpenAlex and Semantic Scholar.
type Paper struct {
	Number                  int
	Title, Abstract, Author string
	Year                    int
	DOI, ArXiv, PMID        string
	// Cites may hold numbers that no paper has, as a stale list does.
	Cites []int
	// UnknownTo and UnlistedBy name the services that lack the paper, and its references.
	UnknownTo, UnlistedBy []string
}

// Work returns the paper's id in OpenAlex.
func Work(number int) string { return fmt.Sprintf("W%d", number) }

// Hash returns the paper's id in Semantic Scholar.
func Hash(number int) string { return fmt.Sprintf("%040x", number) }

// World is an http.Handler and an http.RoundTripper for all the services.
type World struct {
	Papers []*Paper
	// Merged maps the numbers of works that OpenAlex redirects to the survivors'.
	Merged map[int]int
	// Keys are those that the services demand.
	Keys map[string]string
	// Intercept, if set, sees each request that keeps the rules, and reports whether it has answered it.
	Intercept func(service string, w http.ResponseWriter, r *http.Request) bool

	t        testing.TB
	mu       sync.Mutex
	requests map[string]int
	// notBefore is when each service takes its next request.
	notBefore map[string]time.Time
}

// New returns a world of some papers.
func New(t testing.TB, papers ...*Paper) *World {
	t.Helper()
	w := &World{Papers: papers, t: t}
	w.Reset()
	return w
}

// Reset forgets the requests so far, as if a new run began much later.
func (w *World) Reset() { w.requests, w.notBefore = map[string]int{}, map[string]time.Time{} }

// Requests counts those that a service has had since Reset.
func (w *World) Requests(service string) int {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.requests[service]
}

// RoundTrip serves a request without a socket, so that a test may use a fake clock.
func (w *World) RoundTrip(r *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	w.ServeHTTP(recorder, r)
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	return recorder.Result(), nil
}

func (w *World) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	w.mu.Lock()
	defer w.mu.Unlock()
	name, path, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	service := map[string]struct {
		gap   time.Duration
		key   string
		serve func(exchange)
	}{
		OpenAlex:        {10 * time.Millisecond, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), serveOpenAlex},
		SemanticScholar: {time.Second, r.Header.Get("X-Api-Key"), serveSemanticScholar},
		Crossref:        {time.Second / crossrefRate, "", serveCrossref},
		ArXiv:           {3 * time.Second, "", serveArXiv},
	}[name]
	x := exchange{World: w, service: name, path: path, out: out, request: r}
	w.requests[name]++
	x.require(!time.Now().Before(w.notBefore[name]), "a request came %v too soon", time.Until(w.notBefore[name]))
	for _, key := range w.Keys {
		x.require(!strings.Contains(r.URL.String(), key), "a key is in the address")
	}
	switch {
	case service.key != w.Keys[name]:
		x.reply(http.StatusUnauthorized, object{"error": "Unauthorized", "message": "no such key: " + service.key})
	case w.Intercept == nil || !w.Intercept(name, out, r):
		service.serve(x)
	}
	if wait, _ := time.ParseDuration(out.Header().Get("Retry-After") + "s"); out.Header().Get("Location") == "" {
		w.notBefore[name] = time.Now().Add(max(service.gap, wait))
	}
}

// exchange is one request to one service.
type exchange struct {
	*World
	service, path string
	out           http.ResponseWriter
	request       *http.Request
}

type object = map[string]any

func (x exchange) require(rule bool, format string, args ...any) {
	if !rule {
		x.t.Errorf("%s: %s (%.200s)", x.service, fmt.Sprintf(format, args...), x.request.URL)
	}
}

func (x exchange) param(name string) string { return x.request.URL.Query().Get(name) }

func (x exchange) reply(status int, body any) {
	x.out.WriteHeader(status)
	if text, ok := body.(string); ok {
		fmt.Fprint(x.out, text)
	} else {
		x.require(json.NewEncoder(x.out).Encode(body) == nil, "the reply could not be sent")
	}
}

// papers returns those that the service knows and that pass a test.
func (x exchange) papers(passes func(*Paper) bool) (found []*Paper) {
	for _, p := range x.Papers {
		if !slices.Contains(p.UnknownTo, x.service) && passes(p) {
			found = append(found, p)
		}
	}
	return found
}

func (x exchange) paper(passes func(*Paper) bool) *Paper { return cmp.Or(x.papers(passes)...) }

func (x exchange) numbered(number int) *Paper {
	return x.paper(func(p *Paper) bool { return p.Number == number })
}

func (x exchange) references(p *Paper) []int {
	if slices.Contains(p.UnlistedBy, x.service) {
		return nil
	}
	return p.Cites
}

func (x exchange) citers(cited *Paper) []*Paper {
	return x.papers(func(p *Paper) bool { return slices.Contains(x.references(p), cited.Number) })
}

// matches says what a search by title finds.
func matches(query string) func(*Paper) bool {
	return func(p *Paper) bool {
		return !slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(strings.ToLower(p.Title), word) })
	}
}

// selected keeps the fields that a comma-separated list names.
func selected(all object, fields string) object {
	kept := object{}
	for field := range strings.SplitSeq(fields, ",") {
		kept[field] = all[field]
	}
	return kept
}
