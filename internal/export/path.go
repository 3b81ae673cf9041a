package export

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"

	"citemap/internal/model"
)

// Path is where an export goes. What is there stays as it was unless the export succeeds.
type Path string

func (p Path) isGzipped() bool { return strings.HasSuffix(strings.ToLower(string(p)), ".gz") }

// Extension returns the one before any .gz, in lower case.
func (p Path) Extension() string {
	return filepath.Ext(strings.TrimSuffix(strings.ToLower(string(p)), ".gz"))
}

// WriteFile puts what write gives in place of the file, compressed if its name says so.
func (p Path) WriteFile(write func(io.Writer) error) error {
	if p.isGzipped() {
		write = gzipped(write)
	}
	target := string(p)
	existing, err := os.Stat(target)
	switch {
	case err != nil:
	case existing.IsDir():
		return fmt.Errorf("%s is a folder, and this format is one file", p)
	case !existing.Mode().IsRegular():
		return p.explain(writeDevice(target, write))
	default:
		// A link stays, and the file that it leads to is replaced.
		if target, err = filepath.EvalSymlinks(target); err != nil {
			return p.explain(err)
		}
	}
	// A backup on Neo4j fails if the map changes meanwhile, and the next moment may be a quiet one.
	const attempts = 3
	for range attempts {
		if err = replace(target, existing, write); model.CodeOf(err) != model.Conflict {
			break
		}
	}
	return p.explain(err)
}

func gzipped(write func(io.Writer) error) func(io.Writer) error {
	return func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		if err := write(packed); err != nil {
			return err
		}
		return packed.Close()
	}
}

func writeDevice(name string, write func(io.Writer) error) error {
	device, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(write(device), device.Close())
}

// partialName is hidden, so that a load of the folder passes over what a killed export left.
func partialName() string { return ".citemap-" + rand.Text()[:8] + ".partial" }

// replace keeps the permissions of the existing file, which may be nil.
func replace(name string, existing fs.FileInfo, write func(io.Writer) error) error {
	partial, err := os.Create(filepath.Join(filepath.Dir(name), partialName()))
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()
	if existing != nil {
		if err := partial.Chmod(existing.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := write(partial); err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), name)
}

// WritePages writes a page for each node into the folder, and leaves its other files alone.
func (p Path) WritePages(ctx context.Context, selection Selection) error {
	folder := string(p)
	if err := makeFolder(folder); err != nil {
		return p.explain(err)
	}
	partial := filepath.Join(folder, partialName())
	defer os.RemoveAll(partial)
	var names []string
	err := selection.visitPages(ctx, func(page Page) error {
		names = append(names, filepath.FromSlash(page.Path))
		name := filepath.Join(partial, page.Path)
		if err := makeFolder(filepath.Dir(name)); err != nil {
			return err
		}
		return os.WriteFile(name, []byte(page.Text), 0o666) //nolint:gosec // the user's umask decides
	})
	for i := 0; i < len(names) && err == nil; i++ {
		name := filepath.Join(folder, names[i])
		if err = makeFolder(filepath.Dir(name)); err == nil {
			err = os.Rename(filepath.Join(partial, names[i]), name)
		}
	}
	return p.explain(err)
}

func makeFolder(name string) error {
	return os.MkdirAll(name, 0o777) //nolint:gosec // the user's umask decides
}

// explain names the user's path instead of a temporary one.
func (p Path) explain(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("writing %s: %w", p, failed.Err)
	}
	return err
}
