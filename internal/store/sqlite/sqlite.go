// Package sqlite keeps a map in one SQLite file, with no cgo. It never walks
// the graph; package index does that.
package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"citemap/internal/model"
	"citemap/internal/store"
)

// Store is a map in a file. Several processes may have the file open at once.
type Store struct {
	reader
	readers *sql.DB
	// writers has one connection, so that this process's writers queue here and
	// not in SQLite's busy loop.
	writers *sql.DB
	// path and file tell whether the file that was opened is still the one there.
	path string
	file os.FileInfo
}

// Open opens the map in the file at path, making the file if there is none.
func Open(ctx context.Context, path string) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	const maxReaders = 8
	s := &Store{
		readers: pool(absolute, maxReaders, "_pragma=busy_timeout(10000)&_pragma=query_only(1)"),
		writers: pool(absolute, 1, "_txlock=immediate&_pragma=busy_timeout(50)&_pragma=cache_size(-131072)&_pragma=temp_store(memory)"),
	}
	s.reader = reader{s.readers}
	if err = s.prepare(ctx); err == nil {
		s.path = absolute
		s.file, err = os.Stat(absolute)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", path, explain(err)), s.Close())
	}
	return s, nil
}

func pool(path string, size int, options string) *sql.DB {
	// A Windows path gains the slash before its drive that a URL needs.
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	db, _ := sql.Open("sqlite", file.String()) // fails only for a driver that is not linked in
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

// Close releases the file.
func (s *Store) Close() error { return errors.Join(s.readers.Close(), s.writers.Close()) }

// checkFile fails once the file has been deleted or replaced, when old connections and new ones would see different maps.
func (s *Store) checkFile() error {
	if now, err := os.Stat(s.path); err != nil || !os.SameFile(s.file, now) {
		return model.Errorf(model.Unavailable, "the store's file was deleted or replaced while in use: start citemap again")
	}
	return nil
}

// Stats implements store.Store.
func (s *Store) Stats(ctx context.Context) (model.Stats, error) {
	counts := map[string]int{}
	err := s.each(ctx, `SELECT what, count FROM counts`, nil, func(rows *sql.Rows) error {
		var what string
		var count int
		err := rows.Scan(&what, &count)
		counts[what] = count
		return err
	})
	return model.Stats{
		Papers:     counts[model.KindPaper.String()],
		Directions: counts[model.KindDirection.String()],
		Notes:      counts[model.KindNote.String()],
		Cites:      counts[model.Cites.String()],
		DrawsOn:    counts[model.DrawsOn.String()],
	}, cmp.Or(s.checkFile(), err)
}

// Version implements store.Store.
func (s *Store) Version(ctx context.Context) (store.Version, error) {
	var version store.Version
	err := s.readers.QueryRowContext(ctx, `SELECT writes, paperWrites FROM ledger`).Scan(&version.Any, &version.Papers)
	return version, cmp.Or(s.checkFile(), explain(err))
}

// Scan implements store.Store. The view is always of one moment.
func (s *Store) Scan(ctx context.Context, read func(store.Scanner) error) error {
	tx, err := s.readers.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return explain(err)
	}
	defer rollBack(tx)
	return read(reader{tx})
}

// Update implements store.Store.
func (s *Store) Update(ctx context.Context, write func(store.Tx) error) error {
	return s.inWriteLock(ctx, func(tx *sql.Tx) error {
		w := &writer{reader: reader{tx}, tx: tx, statements: map[string]*sql.Stmt{}}
		row := tx.QueryRowContext(ctx, `SELECT lastSerial, lastSource, clock, removals FROM ledger`)
		if err := row.Scan(&w.ledger.LastSerial, &w.ledger.LastSource, &w.ledger.Clock, &w.ledger.Removals); err != nil {
			return explain(err)
		}
		return write(w)
	})
}

func (s *Store) inWriteLock(ctx context.Context, write func(*sql.Tx) error) error {
	var tx *sql.Tx
	err := whileBusy(ctx, func() (err error) {
		tx, err = s.writers.BeginTx(ctx, nil)
		return err
	})
	if err != nil {
		return explain(err)
	}
	defer rollBack(tx)
	if err := write(tx); err != nil {
		return err
	}
	return explain(tx.Commit())
}

// whileBusy repeats try for as long as another process holds the file's lock.
// SQLite's own waiting cannot be cancelled.
func whileBusy(ctx context.Context, try func() error) error {
	for {
		if err := try(); !isBusy(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Millisecond):
		}
	}
}

// rollBack ends a transaction that may have been committed already.
func rollBack(tx *sql.Tx) { _ = tx.Rollback() }
