package graph

import (
	"context"
	"maps"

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
