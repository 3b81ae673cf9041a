// Package server serves a map over HTTP: the API, the playground and a health check.
package server

import (
	"encoding/json"
	"log/slog"
	"net/http"

	"github.com/klauspost/compress/gzhttp"
	"github.com/rs/cors"

	"citemap/graph"
	"citemap/internal/atlas"
	"citemap/internal/limit"
	"citemap/web"
)

// Options configure a server.
type Options struct {
	Limits limit.Limits
	// CORSOrigins may call the API from a browser. With none, only the server's own pages can.
	CORSOrigins []string
	Logger      *slog.Logger
}

// New returns the handler of all routes.
func New(m *atlas.Atlas, options Options) http.Handler {
	var api http.Handler = graph.New(m, options.Limits, options.Logger)
	if len(options.CORSOrigins) > 0 {
		api = cors.New(cors.Options{
			AllowedOrigins: options.CORSOrigins,
			AllowedMethods: []string{http.MethodGet, http.MethodPost},
			AllowedHeaders: []string{"*"},
			MaxAge:         corsMaxAgeSeconds,
		}).Handler(api)
	}
	mux := http.NewServeMux()
	mux.Handle("/graphql", api)
	mux.Handle("GET /healthz", health(m))
	addExports(mux, m, options)
	addPages(mux, web.Files())
	return compressed(mux)
}

const corsMaxAgeSeconds = 600

// health says that the process is up, and how it would answer a traversal now.
func health(m *atlas.Atlas) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]string{"status": "ok", "walker": m.View().WalkerName()})
	}
}

// compressed favours speed: replies are made anew each time, and most go over a fast link.
func compressed(next http.Handler) http.Handler {
	const smallest, fastest = 1400, 1
	wrap, err := gzhttp.NewWrapper(gzhttp.MinSize(smallest), gzhttp.CompressionLevel(fastest))
	if err != nil {
		panic(err) // the options are constants
	}
	return wrap(next)
}
