package synth

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	qualities = strings.Fields(`Adaptive Anomalous Approximate Bayesian Causal Coherent Compact Critical Discrete
		Distributed Efficient Emergent Exact Finite Generalised Hierarchical Implicit Latent Local Minimal Non-linear
		Optimal Periodic Quantum Robust Scalable Sparse Spectral Stable Stochastic Topological Variational`)
	subjects = strings.Fields(`Alignment Attention Bounds Clustering Compression Control Correlations Decay Diffusion
		Dualities Dynamics Embeddings Entropy Estimation Fluctuations Folding Growth Inference Learning Memory Mixing
		Planning Reasoning Recovery Regulation Retrieval Sampling Scattering Search Symmetries Transitions Transport`)
	settings = strings.Fields(`Alloys Automata Cells Channels Circuits Codes Colloids Corpora Crystals Ecosystems
		Fields Fluids Galaxies Games Genomes Graphs Lattices Manifolds Markets Membranes Networks Plasmas Polymers
		Populations Programs Proteins Queues Robots Sensors Strings Tissues Transformers`)
	links      = strings.Fields(`in of for on across with`)
	givenNames = strings.Fields(`Ada Amir Ana Björn Chen Chloé Dmitri Elena Emeka Fatima Hana Hiro Imani Ines Ivan Jo
		José Kai Lars Leila Li Marek Maya Min-jun Noor Olga Omar Priya Ravi Sara Wei Zoë`)
	syllables = strings.Fields(`an ba berg chi da el fer go ha in jo ka ko lé li ma mu na no ov pe ra ri sa shi son ta
		tz u vi wa zo`)
)

func pick(random *rand.Rand, words []string) string { return words[random.IntN(len(words))] }

func title(random *rand.Rand) string {
	phrase := func() string {
		return fmt.Sprintf("%s %s %s %s %s", pick(random, qualities), pick(random, subjects),
			pick(random, links), pick(random, qualities), pick(random, settings))
	}
	if random.IntN(2) == 0 {
		return phrase()
	}
	return fmt.Sprintf("%s and %s: %s", pick(random, subjects), pick(random, subjects), phrase())
}

func authors(random *rand.Rand) []string {
	names := make([]string, 1+int(3*random.ExpFloat64()))
	for i := range names {
		family := pick(random, syllables) + pick(random, syllables) + pick(random, syllables)
		names[i] = pick(random, givenNames) + " " + strings.ToUpper(family[:1]) + family[1:]
	}
	return names
}
