package synth

import "fmt"

type journal struct{ name, doiPrefix string }

var journals = []journal{
	{"Journal of Applied Inference", "10.5016/j.jai"},
	{"Transactions on Networked Systems", "10.5109/tns"},
	{"Physical Letters and Reviews", "10.5103/physlettrev"},
	{"Annals of Computation", "10.5007/s10994"},
	{"Proceedings of the Conference on Learning Machines", "10.55653/v1/clm-main"},
	{"Open Quantitative Biology", "10.5371/journal.oqb"},
}

var archives = []string{"hep-th", "cond-mat", "astro-ph", "quant-ph", "math", "cs"}

func (f field) journal(serial int) journal { return journals[serial%len(journals)] }

// ids gives about 65% of papers a DOI, 20% an arXiv id and 15% both.
func (f field) ids(serial int) (doi, arXiv string) {
	month, place := f.calendar.locate(serial)
	percentile := f.hash(aboutIDs, serial) % 100
	if percentile < 35 && !f.OnlyDOIs {
		arXiv = arXivID(firstYear+month/12, month%12+1, place)
	}
	if percentile >= 20 || arXiv == "" {
		doi = fmt.Sprintf("%s.%d.%d-%06d", f.journal(serial).doiPrefix, firstYear+month/12, f.Seed, serial)
	}
	return doi, arXiv
}

// arXivID uses the scheme of the time, and returns "" once the month's numbers run out.
func arXivID(year, month, place int) string {
	switch when := year*100 + month; {
	case when < 2007_04 && place < 999*len(archives):
		return fmt.Sprintf("%s/%04d%03d", archives[place%len(archives)], when%10000, place/len(archives)+1)
	case 2007_04 <= when && when < 2015_01 && place < 9999:
		return fmt.Sprintf("%04d.%04d", when%10000, place+1)
	case 2015_01 <= when && place < 99999:
		return fmt.Sprintf("%04d.%05d", when%10000, place+1)
	default:
		return ""
	}
}
