package cli

import (
	"context"
	"errors"

	"citemap/internal/store"
	"citemap/loader"
)

// watchPaths loads the watcher's files again as they change, until ctx ends.
// Make the watcher, with loader.NewWatcher, before the first load.
func (a *app) watchPaths(ctx context.Context, st store.Store, watcher *loader.Watcher, options loader.Options) {
	watcher.Run(ctx, st, options, func(report *loader.Report, err error) {
		if err := errors.Join(err, report.WriteWarnings(a.Stderr), report.WriteText(a.Stderr)); err != nil {
			a.log.Warn("a changed file was not loaded", "cause", err)
		}
	})
}
