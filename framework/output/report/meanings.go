package report

// meanings lets a reader who has only the report understand a leaderboard.
var meanings = map[string]string{
	"auroc":        "the chance that a hidden interaction outranks another pair; knowing the hubs already earns much of it",
	"auprc":        "average precision among all pairs",
	"p_at_500":     "the share of hidden interactions among the best 500 pairs",
	"ndcg":         "normalised discounted cumulative gain",
	"auroc_degree": "AUROC weighted so that knowing the hubs earns about 0.5",

	"precision": "the share of predicted complexes that match a known one",
	"recall":    "the share of known complexes that match a predicted one",
	"f":         "the harmonic mean of the two, which near-duplicates inflate",
	"f_matched": "F with each complex matched at most once",
	"mmr":       "the maximum matching ratio",
	"sn":        "clustering-wise sensitivity",
	"ppv":       "clustering-wise positive predictive value",
	"accuracy":  "the geometric mean of sn and ppv",

	"peak_mb": "the plugins' peak memory in megabytes",
}
