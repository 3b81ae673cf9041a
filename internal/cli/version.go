package cli

import "github.com/spf13/cobra"

func (*app) versionCommand() *cobra.Command { return &cobra.Command{Use: "version"} }
