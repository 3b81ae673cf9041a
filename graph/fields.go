package graph

import (
	"context"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"

	"citemap/internal/limit"
	"citemap/internal/model"
)

// meter runs around every field of one reply, and counts them. It backs up the
// price, which has to guess the length of lists that have no first, and it stops a
// reply that nobody waits for any more.
type meter struct {
	limit int
	spent atomic.Int64
	// ended is closed when the reply should stop. If it is nil, only the limit stops it.
	ended   <-chan struct{}
	stopped atomic.Bool
}

// stop fails the first field that meets a fault of the whole reply. An error for each of the others would cost more than their values.
func (m *meter) stop(err error) (any, error) {
	if m.stopped.Swap(true) {
		return graphql.Null, nil
	}
	return nil, err
}

func (m *meter) spend(fields int) error {
	if m.spent.Add(int64(fields)) > int64(m.limit) {
		return model.OverLimit(limit.CostFlag, m.limit, "the reply has too many fields")
	}
	return nil
}

func (m *meter) resolve(ctx context.Context, next graphql.Resolver) (any, error) {
	select {
	case <-m.ended:
		return m.stop(ctx.Err())
	default:
	}
	if err := m.spend(1); err != nil {
		return m.stop(err)
	}
	result, err := next(ctx)
	list := reflect.ValueOf(result)
	if err != nil || list.Kind() != reflect.Slice || strings.HasPrefix(graphql.GetFieldContext(ctx).Object, "__") {
		return result, err
	}
	// Outside introspection, a list is null only where it failed. To gqlgen, a nil slice is null too.
	if list.Len() == 0 {
		return graphql.Array{}, nil
	}
	if flat := flatten(ctx, result); flat != nil {
		if err := m.spend(list.Len()); err != nil {
			return m.stop(err)
		}
		return flat, nil
	}
	return result, nil
}
