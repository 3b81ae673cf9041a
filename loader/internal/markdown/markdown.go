// Package markdown reads notes.
package markdown

import "citemap/loader/internal/format"

// Detect is a format.Detector.
func Detect(format.Head) (format.Reader, error) { return format.Reader{}, format.ErrOther }
