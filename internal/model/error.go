package model

import (
	"errors"
	"fmt"
)

// Code classifies an error for clients. Codes are part of the API and never change.
type Code string

// The codes of errors whose messages are fit to show to clients.
const (
	NotFound        Code = "NOT_FOUND"
	Ambiguous       Code = "AMBIGUOUS"
	BadInput        Code = "BAD_USER_INPUT"
	LimitExceeded   Code = "LIMIT_EXCEEDED"
	Unavailable     Code = "UNAVAILABLE"
	Conflict        Code = "CONFLICT"
	Unauthenticated Code = "UNAUTHENTICATED"
	Forbidden       Code = "FORBIDDEN"
)

// Error is a failure that the caller can understand and act on.
type Error struct {
	Code    Code
	Message string
	// Details are facts for programs, such as the candidates for an ambiguous id.
	Details map[string]any
	// Cause is for the log, not for clients.
	Cause error
}

// Errorf returns an Error with a formatted message.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// OverLimit refuses something for passing the limit that the named flag sets.
func OverLimit(flag string, limit any, format string, args ...any) *Error {
	return &Error{
		Code:    LimitExceeded,
		Message: fmt.Sprintf("%s: the limit is %v (--%s)", fmt.Sprintf(format, args...), limit, flag),
		Details: map[string]any{"limit": flag},
	}
}

func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error { return e.Cause }

// CodeOf returns the code of the Error in err's chain, or "" if there is none.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return ""
}
