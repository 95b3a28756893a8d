#pragma once
// The format tdlemma-witness/1: a question, and an exact case that refutes it.

#include "check/question.hpp"

namespace tdlemma {

Witness make_witness(const Question& question, const Case& subject, const Certificate& certificate);

struct Replay {
  Question question;
  Case subject;
};

/// Throws InputError. `source` names the text in messages.
Replay parse_witness(std::string_view text, const std::string& source);

/// Judges the case afresh. What the file says was found is never trusted.
ClaimResult replay(const Replay& witness);

/// Adds a committed witness. The text must outlive the program's run.
bool store_witness(std::string_view name, std::string_view text);

/// The committed witnesses of exactly this question.
std::vector<Case> stored_witnesses(const Question& question);

}  // namespace tdlemma
