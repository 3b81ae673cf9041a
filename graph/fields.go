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
// price, which has to guess the length of lists that have no first.
type meter struct {
	limit int
	spent atomic.Int64
}

func (m *meter) spend(fields int) error {
	if m.spent.Add(int64(fields)) > int64(m.limit) {
		return model.OverLimit(limit.CostFlag, m.limit, "the reply has too many fields")
	}
	return nil
}

func (m *meter) resolve(ctx context.Context, next graphql.Resolver) (any, error) {
	if err := m.spend(1); err != nil {
		return nil, err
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
		return flat, m.spend(list.Len())
	}
	return result, nil
}
