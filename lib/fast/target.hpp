#pragma once

#include "td/function_class.hpp"

namespace tdlemma {

/// f* = ΠT·f*, with what a run's records need to know of its class.
struct Target : Member<double> {
  Vector<double> coefficients;  ///< an α with W* − W(0) = Φᵀα
  Vector<double> initial_values;
  std::optional<double> radius;
};

namespace fast {

/// The reference's, which is cubic in the class's dimension.
Target target_in_class(const Task<double>& task, const FunctionClass<double>& functions);

/// Solves in a growing Krylov subspace of the parameters, at n² a dimension. On the ball's boundary
/// TD's direction is ν·(W − W(0)), and a part r of it outside the subspace leaves W within |r|/ν of
/// W*. Gives nothing if that is not below 10⁻¹¹·B within `most_dimensions`, as when ν = 0.
std::optional<Target> target_in_subspace(const Task<double>& task, const Matrix<double>& kernel,
                                         const Vector<double>& initial_values, double radius,
                                         Index most_dimensions);

/// In a subspace where that pays and succeeds, and otherwise in the whole class.
Target target_by_kernel(const Task<double>& task, const Matrix<double>& kernel,
                        const Vector<double>& initial_values, double radius);

}  // namespace fast
}  // namespace tdlemma
