package sqlite

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"

	"citemap/internal/model"
	"citemap/internal/store"
)

//go:embed schema.sql
var schema string

// applicationID marks a file as a map. It spells "cmap".
const applicationID = 0x636d6170

// bandBits is the width of a band of edges; see schema.sql.
const bandBits = 16

func bandOf(source model.Key) int64 { return int64(source) >> bandBits }

// prepare lays out a new file, and leaves any other as it is.
func (s *Store) prepare(ctx context.Context) error {
	var fresh bool
	err := whileBusy(ctx, func() (err error) {
		fresh, err = isFresh(ctx, s.writers)
		if fresh {
			_, err = s.writers.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
		}
		return err
	})
	if err != nil || !fresh {
		return err
	}
	return s.inWriteLock(ctx, func(tx *sql.Tx) error {
		// Another process may have been first.
		if fresh, err := isFresh(ctx, tx); err != nil || !fresh {
			return err
		}
		marks := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d;", applicationID, store.Format)
		_, err := tx.ExecContext(ctx, schema+marks)
		return err
	})
}

// isFresh reports whether the file is empty, and fails unless it is that or a map that we can read.
func isFresh(ctx context.Context, db querier) (bool, error) {
	var application, format, tables int64
	err := db.QueryRowContext(ctx, `SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&application, &format, &tables)
	switch {
	case err != nil:
		return false, err
	case application == applicationID:
		return false, store.CheckFormat(format)
	case tables > 0:
		return false, errors.New("it is another program's SQLite database, not a citemap store")
	default:
		return true, nil
	}
}
