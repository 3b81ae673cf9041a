package cli

import "github.com/spf13/cobra"

func (*app) fetchCommand() *cobra.Command { return &cobra.Command{Use: "fetch"} }
