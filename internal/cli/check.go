package cli

import "github.com/spf13/cobra"

func (*app) checkCommand() *cobra.Command { return &cobra.Command{Use: "check"} }
