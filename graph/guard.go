package graph

import (
	"context"
	"maps"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"citemap/internal/atlas"
	"citemap/internal/limit"
	"citemap/internal/model"
)

// guard is the gqlgen extension that holds a request to its limits and gives it a view of the map.
type guard struct {
	atlas  *atlas.Atlas
	limits limit.Limits
}

func (guard) ExtensionName() string { return "Guard" }

func (guard) Validate(graphql.ExecutableSchema) error { return nil }

// MutateOperationContext refuses an operation that is too deep or too costly, before it runs.
func (g guard) MutateOperationContext(_ context.Context, operation *graphql.OperationContext) *gqlerror.Error {
	// Many clients send null for a variable that they have no value for, and mean the argument's default.
	maps.DeleteFunc(operation.Variables, func(_ string, value any) bool { return value == nil })
	switch price := priceOf(operation, g.limits); {
	case price.depth > g.limits.Depth:
		return gqlerror.WrapIfUnwrapped(model.OverLimit(limit.DepthFlag, g.limits.Depth, "the query's depth is %d", price.depth))
	case price.cost() > float64(g.limits.Cost):
		return gqlerror.WrapIfUnwrapped(model.OverLimit(limit.CostFlag, g.limits.Cost,
			"the query's cost, the fields that its reply could hold, is %.0f; ask for smaller pages or nest fewer lists", price.cost()))
	}
	operation.ResolverMiddleware = (&meter{limit: g.limits.Cost}).resolve
	return nil
}

// InterceptResponse runs around the execution of an operation.
func (g guard) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	ctx, cancel := context.WithTimeout(context.WithValue(ctx, viewKey{}, g.atlas.View()), g.limits.Timeout)
	defer cancel()
	response := next(ctx)
	// One fault deep in a list is reported by every element.
	const mostErrors = 100
	if response != nil && len(response.Errors) > mostErrors {
		response.Errors = response.Errors[:mostErrors]
	}
	return response
}

type viewKey struct{}

func viewOf(ctx context.Context) *atlas.View { return ctx.Value(viewKey{}).(*atlas.View) }

// meter counts the fields of a reply as they are resolved. It backs up the
// price, which has to guess the length of lists that have no first.
type meter struct {
	limit int
	spent atomic.Int64
}

func (m *meter) resolve(ctx context.Context, next graphql.Resolver) (any, error) {
	if m.spent.Add(1) > int64(m.limit) {
		return nil, model.OverLimit(limit.CostFlag, m.limit, "the reply has too many fields")
	}
	result, err := next(ctx)
	if err != nil {
		return nil, err
	}
	// A list is null only where it failed. To gqlgen, a nil slice is null too.
	if list := reflect.ValueOf(result); list.Kind() == reflect.Slice && list.IsNil() && !isIntrospection(ctx) {
		return graphql.Array{}, nil
	}
	if flat := flatten(ctx, result); flat != nil {
		return flat, nil
	}
	return result, nil
}

func isIntrospection(ctx context.Context) bool {
	return strings.HasPrefix(graphql.GetFieldContext(ctx).Object, "__")
}
