package report

import "fmt"

// Target notes an aim and how it went, for PrintTargets.
func (r *Report) Target(what, wanted, measured string, met bool) {
	verdict := "**missed**"
	if met {
		verdict = "met"
	}
	r.targets = append(r.targets, []string{what, wanted, measured, verdict})
}

// AtLeast notes a target for a ratio that should be high.
func (r *Report) AtLeast(what string, least, ratio float64) {
	r.Target(what, fmt.Sprintf("at least %v×", least), Times(ratio), ratio >= least)
}

// AtMost notes a target for a ratio that should be low.
func (r *Report) AtMost(what string, most, ratio float64) {
	r.Target(what, fmt.Sprintf("at most %v×", most), Times(ratio), ratio <= most)
}

// PrintTargets prints the targets noted since it was last called, if any.
func (r *Report) PrintTargets() {
	if len(r.targets) > 0 {
		r.Table("Targets", "What", "Target", "Measured", "Result")
	}
	for _, target := range r.targets {
		r.Row(target...)
	}
	r.targets = nil
}
