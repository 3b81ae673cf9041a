package measure

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// During has one client make passes for as long as some other work takes.
func During(ctx context.Context, e Entry, work func(context.Context) error) (Sample, error) {
	group, ctx := errgroup.WithContext(ctx)
	finished := make(chan struct{})
	group.Go(func() error {
		defer close(finished)
		return work(ctx)
	})
	var total Sample
	group.Go(func() error {
		for {
			pass, err := Turn{}.Run(ctx, e)
			if err != nil {
				return err
			}
			total.Add(pass)
			select {
			case <-finished:
				return nil
			default:
			}
		}
	})
	err := group.Wait()
	return total, err
}
