package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const readable = 0o644

func addManual(home string) (err error) {
	for _, name := range []string{"README.md", "LICENSE", ".env.example", "schema.graphqls"} {
		content, readErr := os.ReadFile(name)
		err = errors.Join(err, readErr, os.WriteFile(filepath.Join(home, name), content, readable)) //nolint:gosec // the names are ours
	}
	for _, name := range []string{"docs", "examples"} {
		err = errors.Join(err, os.CopyFS(filepath.Join(home, name), os.DirFS(name)))
	}
	return err
}

var licenceFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|ofl)`)

// addLicences gathers the licences of what is linked or bundled in. modules has lines of a name and a folder.
func addLicences(home, modules string) error {
	folders, err := bundledPackages()
	if err != nil {
		return err
	}
	for line := range strings.Lines(modules) {
		if name, dir, found := strings.Cut(strings.TrimSpace(line), " "); found {
			folders[name] = dir
		}
	}
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		entries, _ := os.ReadDir(folders[name]) // an optional package may not be installed
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(folders[name], entry.Name()))
			if err != nil {
				return err
			}
			text = fmt.Appendf(text, "==== %s: %s ====\n\n%s\n\n", name, entry.Name(), licence)
		}
	}
	return os.WriteFile(filepath.Join(home, "THIRD-PARTY-LICENSES.txt"), text, readable) //nolint:gosec // the name is ours
}

// bundledPackages returns the folder of each npm package that the pages need at run time.
func bundledPackages() (map[string]string, error) {
	var lock struct{ Packages map[string]struct{ Dev bool } }
	content, err := os.ReadFile("web/package-lock.json")
	if err == nil {
		err = json.Unmarshal(content, &lock)
	}
	folders := map[string]string{}
	for path, entry := range lock.Packages {
		if path != "" && !entry.Dev {
			folders[strings.TrimPrefix(path, "node_modules/")] = filepath.Join("web", path)
		}
	}
	return folders, err
}

func pack(stage, name string, write func(io.Writer, fs.FS) error) (string, error) {
	file, err := os.Create(filepath.Join(folder, name))
	if err != nil {
		return "", err
	}
	return file.Name(), errors.Join(write(file, os.DirFS(stage)), file.Close())
}

func writeZip(w io.Writer, files fs.FS) error {
	archive := zip.NewWriter(w)
	return errors.Join(archive.AddFS(files), archive.Close())
}

func writeTarball(w io.Writer, files fs.FS) error {
	packed := gzip.NewWriter(w)
	archive := tar.NewWriter(packed)
	return errors.Join(archive.AddFS(files), archive.Close(), packed.Close())
}
