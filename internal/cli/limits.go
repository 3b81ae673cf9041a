package cli

import (
	"fmt"
	"time"

	"github.com/spf13/pflag"

	"citemap/internal/limit"
	"citemap/internal/walk"
)

// commandTimeout leaves one question time to build a large index, or to wait for a slow model.
const commandTimeout = 10 * time.Minute

// limitFlags sets limits to the defaults and returns the flags that change them.
func limitFlags(limits *limit.Limits, defaults limit.Limits) *pflag.FlagSet {
	flags := newFlagSet()
	flags.IntVar(&limits.PageSize, limit.PageSizeFlag, defaults.PageSize, "the largest first")
	flags.IntVar(&limits.Hops, limit.HopsFlag, defaults.Hops, "the most hops in a walk")
	flags.IntVar(&limits.Nodes, limit.NodesFlag, defaults.Nodes, "the most nodes in a subgraph, and ids in an argument")
	flags.IntVar(&limits.Depth, limit.DepthFlag, defaults.Depth, "the deepest nesting of fields")
	flags.IntVar(&limits.Cost, limit.CostFlag, defaults.Cost, "the most fields that a reply could hold")
	flags.IntVar(&limits.Tokens, limit.TokensFlag, defaults.Tokens, "the most tokens in a query")
	flags.Int64Var(&limits.BodyBytes, limit.BodyFlag, defaults.BodyBytes, "the largest request body")
	flags.DurationVar(&limits.Timeout, limit.TimeoutFlag, defaults.Timeout, "the longest that a query may run")
	return asSettings(flags)
}

func checkLimits(limits limit.Limits) error {
	for flag, value := range map[string]int64{
		limit.PageSizeFlag: int64(limits.PageSize), limit.HopsFlag: int64(limits.Hops), limit.NodesFlag: int64(limits.Nodes),
		limit.DepthFlag: int64(limits.Depth), limit.CostFlag: int64(limits.Cost), limit.TokensFlag: int64(limits.Tokens),
		limit.BodyFlag: limits.BodyBytes, limit.TimeoutFlag: int64(limits.Timeout),
	} {
		if value <= 0 {
			return fmt.Errorf("--%s must be more than 0", flag)
		}
	}
	if limits.Hops > walk.MaxHops {
		return fmt.Errorf("--%s must be at most %d", limit.HopsFlag, walk.MaxHops)
	}
	return nil
}
