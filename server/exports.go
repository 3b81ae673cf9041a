package server

import (
	"net/http"

	"citemap/internal/atlas"
)

func addExports(*http.ServeMux, *atlas.Atlas, Options) {}
