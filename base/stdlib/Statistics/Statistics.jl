"Means, spread, quantiles and correlation."
module Statistics

using LinearAlgebra
using Base: require_one_based_indexing

export cor, cov, mean, mean!, median, median!, middle, quantile, quantile!, std, stdm, var, varm

include("moments.jl")
include("correlation.jl")
include("quantiles.jl")

end
