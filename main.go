// Command citemap loads papers, research directions and notes into a graph and serves it over GraphQL.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"citemap/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, cli.Process{
		Args: os.Args[1:], Getenv: os.Getenv, EnvFile: ".env", Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr,
	}))
}
