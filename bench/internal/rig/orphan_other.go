//go:build !linux

package rig

import "syscall"

// Elsewhere, a child outlives a parent that is killed outright.
func diesWithParent() *syscall.SysProcAttr { return nil }
