package graph

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"citemap/internal/limit"
	"citemap/internal/model"
)

// transport is GraphQL over HTTP. Unlike gqlgen's own it gives every refusal a
// code, and it does not parse a reply a second time to send it.
type transport struct{ maxBodyBytes int64 }

func (transport) Supports(*http.Request) bool { return true }

func (t transport) Do(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) {
	params, status, err := t.read(w, r)
	if err != nil {
		write(w, status, exec.DispatchError(r.Context(), gqlerror.List{gqlerror.WrapIfUnwrapped(err)}))
		return
	}
	response, ran := execute(r.Context(), exec, params, func(operation *ast.OperationDefinition) error {
		if r.Method == http.MethodGet && operation.Operation != ast.Query {
			return model.Errorf(model.BadInput, "a GET may only carry a query")
		}
		return nil
	})
	if !ran {
		status = http.StatusUnprocessableEntity
	}
	write(w, status, response)
}

func (t transport) read(w http.ResponseWriter, r *http.Request) (params *graphql.RawParams, status int, err error) {
	params = &graphql.RawParams{}
	switch mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); {
	case r.Method == http.MethodGet:
		values := r.URL.Query()
		params.Query, params.OperationName = values.Get("query"), values.Get("operationName")
		if variables := values.Get("variables"); variables != "" {
			err = decodeJSON(strings.NewReader(variables), &params.Variables)
		}
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", "GET, POST")
		return nil, http.StatusMethodNotAllowed, model.Errorf(model.BadInput, "use GET or POST")
	case mediaType != "application/json":
		return nil, http.StatusUnsupportedMediaType, model.Errorf(model.BadInput, "send the header Content-Type: application/json")
	default:
		err = decodeJSON(http.MaxBytesReader(w, r.Body, t.maxBodyBytes), params)
	}
	if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong || r.ContentLength > t.maxBodyBytes {
		return nil, http.StatusRequestEntityTooLarge, model.OverLimit(limit.BodyFlag, t.maxBodyBytes, "the request's body is too large")
	}
	if err != nil {
		return nil, http.StatusBadRequest, model.Errorf(model.BadInput, `the request is not JSON like {"query": "..."}: %v`, err)
	}
	return params, http.StatusOK, nil
}

// decodeJSON keeps numbers as they were written, as gqlgen expects.
func decodeJSON(r io.Reader, into any) error {
	decoder := json.NewDecoder(r)
	decoder.UseNumber()
	return decoder.Decode(into)
}

// execute runs an operation unless it is invalid, too costly, or refused by permit, which may be nil.
func execute(ctx context.Context, exec graphql.GraphExecutor, params *graphql.RawParams,
	permit func(*ast.OperationDefinition) error,
) (response *graphql.Response, ran bool) {
	operation, refusals := exec.CreateOperationContext(ctx, params)
	if refusals == nil && permit != nil {
		if err := permit(operation.Operation); err != nil {
			refusals = gqlerror.List{gqlerror.WrapIfUnwrapped(err)}
		}
	}
	if refusals != nil {
		return exec.DispatchError(graphql.WithOperationContext(ctx, operation), refusals), false
	}
	respond, ctx := exec.DispatchOperation(ctx, operation)
	if response = respond(ctx); response == nil {
		return exec.DispatchError(ctx, gqlerror.List{gqlerror.WrapIfUnwrapped(ctx.Err())}), false
	}
	return response, true
}

func write(w http.ResponseWriter, status int, response *graphql.Response) {
	parts := [][]byte{[]byte(`{"data":`), response.Data, []byte(`}`)}
	if len(response.Errors) > 0 || len(response.Data) == 0 {
		whole, _ := json.Marshal(response) // gqlgen wrote Data, and the errors hold plain values
		parts = [][]byte{whole}
	}
	length := 0
	for _, part := range parts {
		length += len(part)
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Content-Length", strconv.Itoa(length))
	w.WriteHeader(status)
	for _, part := range parts {
		_, _ = w.Write(part) //nolint:gosec // it is JSON, and fails only if the client has gone
	}
}
