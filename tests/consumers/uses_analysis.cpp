#include <blackjack/analysis.hpp>

int main() {
    using namespace blackjack;
    return *Analyzer::create()->best("8 8", "6") == Action::split ? 0 : 1;
}
