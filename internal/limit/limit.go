// Package limit lists the limits on a request. Each is a flag and a setting,
// and each refusal names its flag.
package limit

import "time"

// The flags that set the limits.
const (
	PageSizeFlag     = "max-page-size"
	HopsFlag         = "max-hops"
	NodesFlag        = "max-nodes"
	DepthFlag        = "max-depth"
	CostFlag         = "max-cost"
	TokensFlag       = "max-query-tokens" //nolint:gosec // not that kind of token
	BodyFlag         = "max-body-bytes"
	TimeoutFlag      = "timeout"
	MemoryBudgetFlag = "memory-budget-mb"
)

// Limits bounds what one request may ask for.
type Limits struct {
	// PageSize bounds every first.
	PageSize int
	// Hops bounds maxHops and hops.
	Hops int
	// Nodes bounds maxNodes, and the ids in one argument.
	Nodes int
	// Depth bounds the nesting of fields.
	Depth int
	// Cost bounds the number of fields in a reply.
	Cost int
	// Tokens bounds the length of a query, whose validation is worse than linear.
	Tokens    int
	BodyBytes int64
	Timeout   time.Duration
}

// Defaults are well above what real work needs.
func Defaults() Limits {
	return Limits{
		PageSize: 5000, Hops: 20, Nodes: 5000, Depth: 20, Cost: 1_000_000,
		Tokens: 15_000, BodyBytes: 1 << 20, Timeout: 30 * time.Second,
	}
}
