package ingest

import (
	"context"
	"errors"

	"citemap/internal/record"
)

type restoration struct{}

func (*Feed) restore(context.Context, *record.Stored) error {
	return errors.New("backups cannot be loaded yet")
}

func (*Writer) finishRestoring(context.Context) error { return nil }
