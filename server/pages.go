package server

import (
	"io/fs"
	"net/http"

	"github.com/99designs/gqlgen/graphql/playground"
)

const playgroundPage = "playground.html"

// addPages serves the built web pages or, in a binary without them, gqlgen's own playground.
func addPages(mux *http.ServeMux, files fs.FS) {
	mux.Handle("GET /{$}", http.RedirectHandler("/playground", http.StatusFound))
	if _, err := fs.Stat(files, playgroundPage); err != nil {
		mux.Handle("GET /playground", playground.Handler("citemap", "/graphql"))
		return
	}
	mux.HandleFunc("GET /playground", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeFileFS(w, r, files, playgroundPage)
	})
	assets := http.FileServerFS(files)
	mux.HandleFunc("GET /assets/{file}", func(w http.ResponseWriter, r *http.Request) {
		// An asset's name holds a hash of its content.
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		assets.ServeHTTP(w, r)
	})
}
