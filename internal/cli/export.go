package cli

import "github.com/spf13/cobra"

func (*app) exportCommand() *cobra.Command { return &cobra.Command{Use: "export"} }
