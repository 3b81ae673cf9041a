package service_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"citemap/internal/service"
)

func call(t *testing.T, address string) error {
	caller, err := service.NewCaller(service.Config{URL: address, Key: "sesame"}, service.Rules{Name: "Tides", KeyHeader: "X-Api-Key"})
	if err != nil {
		t.Fatal(err)
	}
	return caller.Do(t.Context(), service.Request{Path: "/works", Read: service.Into(&struct{}{})})
}

func TestAKeyDoesNotFollowARedirectElsewhere(t *testing.T) {
	var keys []string
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		keys = append(keys, r.Header.Get("X-Api-Key"))
		w.Write([]byte("{}"))
	}))
	defer other.Close()
	home := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusFound))
	defer home.Close()
	if err := call(t, home.URL); err != nil || len(keys) != 1 || keys[0] != "" {
		t.Errorf("the other server saw the keys %q (%v)", keys, err)
	}
}

func TestFailuresNameTheirCauseAndNoSecret(t *testing.T) {
	for want, serve := range map[string]http.HandlerFunc{
		"403 Forbidden: [the key] is unknown": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"message":"sesame is unknown"}`, http.StatusForbidden)
		},
		"cannot be used":       func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("<html>Please sign in</html>")) },
		"could not be reached": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
		"a wait of 3h0m0s": func(w http.ResponseWriter, _ *http.Request) {
			then := time.Date(2020, time.March, 4, 0, 0, 0, 0, time.UTC)
			w.Header().Set("Date", then.Format(http.TimeFormat))
			w.Header().Set("Retry-After", then.Add(3*time.Hour).Format(http.TimeFormat))
			w.WriteHeader(http.StatusServiceUnavailable)
		},
	} {
		server := httptest.NewServer(serve)
		err := call(t, strings.Replace(server.URL, "//", "//sesame:sesame@", 1))
		if server.Close(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "sesame") {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}
