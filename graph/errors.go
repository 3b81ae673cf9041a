package graph

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"runtime/debug"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"citemap/internal/limit"
	"citemap/internal/model"
)

// Codes that only the API gives. gqlgen adds GRAPHQL_PARSE_FAILED and GRAPHQL_VALIDATION_FAILED.
const (
	cancelled model.Code = "CANCELLED"
	internal  model.Code = "INTERNAL"
)

// presenter is the one place where errors become what clients see.
type presenter struct {
	limits limit.Limits
	log    *slog.Logger
}

func (p presenter) present(ctx context.Context, err error) *gqlerror.Error {
	presented := *graphql.DefaultErrorPresenter(ctx, err)
	if known := p.classify(ctx, err, &presented); known != nil {
		presented.Message = known.Message
		presented.Extensions = map[string]any{"code": string(known.Code)}
		maps.Copy(presented.Extensions, known.Details)
	}
	return &presented
}

// classify returns nil for an error that gqlgen has described well enough.
func (p presenter) classify(ctx context.Context, err error, presented *gqlerror.Error) *model.Error {
	known, isKnown := errors.AsType[*model.Error](err)
	switch {
	case isKnown:
		if known.Cause != nil {
			p.log.Warn(known.Message, "cause", known.Cause)
		}
		return known
	case strings.HasPrefix(presented.Message, "exceeded token limit"):
		return model.OverLimit(limit.TokensFlag, p.limits.Tokens, "the query has too many tokens")
	case presented.Extensions["code"] != nil:
		return nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return model.OverLimit(limit.TimeoutFlag, p.limits.Timeout, "the query ran out of time")
	case ctx.Err() != nil:
		return model.Errorf(cancelled, "the request was cancelled")
	case len(presented.Path) > len(graphql.GetPath(ctx)):
		// The path goes on into an argument that gqlgen could not read.
		return model.Errorf(model.BadInput, "%s", presented.Message)
	default:
		p.log.Error("a query failed", "path", presented.Path.String(), "cause", err)
		return model.Errorf(internal, "an internal error occurred; the server's log has the cause")
	}
}

func recovered(_ context.Context, panicked any) error {
	return fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
}
