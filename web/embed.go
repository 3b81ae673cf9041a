// Package web holds the pages that the server embeds.
package web

import (
	"embed"
	"io/fs"
)

// Vite builds into dist/site. The committed dist/.gitkeep gives the pattern a
// match until it has.
//
//go:embed all:dist
var dist embed.FS

// Files returns index.html, playground.html and assets/. It holds nothing in a binary that
// was built without Node.
func Files() fs.FS {
	site, err := fs.Sub(dist, "dist/site")
	if err != nil {
		panic(err) // only for a malformed path
	}
	return site
}
