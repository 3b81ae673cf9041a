// Package backup reads citemap's own JSON Lines.
package backup

import "citemap/loader/internal/format"

// Detect is a format.Detector.
func Detect(format.Head) (format.Reader, error) { return format.Reader{}, format.ErrOther }
