package server

import (
	"io/fs"
	"net/http"

	"github.com/99designs/gqlgen/graphql/playground"
)

const (
	explorerPage   = "index.html"
	playgroundPage = "playground.html"
)

// explorerRoutes all get the one page, whose App.tsx picks the view.
func explorerRoutes() []string {
	return []string{
		"/{$}", "/search", "/ask", "/chains", "/papers", "/notes", "/sources", "/duplicates", "/write",
		"/paper/{id...}", "/direction/{id...}", "/note/{id...}", "/edit/{id...}",
	}
}

// addPages serves the built web pages or, in a binary without them, gqlgen's own playground.
func addPages(mux *http.ServeMux, files fs.FS) {
	explorer, explorerErr := fs.ReadFile(files, explorerPage)
	ourPlayground, playgroundErr := fs.ReadFile(files, playgroundPage)
	if explorerErr != nil || playgroundErr != nil {
		mux.Handle("GET /{$}", http.RedirectHandler("/playground", http.StatusFound))
		mux.Handle("GET /playground", playground.Handler("citemap", "/graphql"))
		return
	}
	for _, route := range explorerRoutes() {
		mux.Handle("GET "+route, htmlPage(explorer))
	}
	mux.Handle("GET /playground", htmlPage(ourPlayground))
	assets := http.FileServerFS(files)
	mux.HandleFunc("GET /assets/{file}", func(w http.ResponseWriter, r *http.Request) {
		// An asset's name holds a hash of its content.
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		assets.ServeHTTP(w, r)
	})
}

// htmlPage does without http.ServeFileFS, which would take a node's id in the path for a file's name.
func htmlPage(html []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(html)
	}
}
