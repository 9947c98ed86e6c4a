#pragma once

#include <string>
#include <vector>

namespace lloyd {

/// A setting of a method. The command line's option, the scene's key, the panel's control and the help of both are all
/// made from this. Every value is held as a double: a flag as 0 or 1, and a choice as its index.
struct Parameter {
    enum class Type { Flag, Whole, Real, Choice };

    enum class Place {
        Main,   ///< Always in the panel.
        More,   ///< In the part of the panel that unfolds.
        Hidden, ///< In scenes alone.
    };

    struct Choice {
        std::string name;  ///< On the command line and in scenes.
        std::string label; ///< In the window.
    };

    /// The key in a scene, such as "max_iter", whose option is --max-iter. Methods that share a key share that option.
    /// The key "k" must mean the number of clusters, and "restarts" the number of starts.
    std::string key;
    std::string label; ///< Beside the control.
    std::string help;  ///< Whole sentences, for the tooltip and for --help.

    double least = 0, most = 1e9;
    double mostInWindow = 1e9; ///< A lower limit for the control, where a slip of the finger would cost hours.
    std::vector<Choice> choices = {};
    std::vector<int> stops = {}; ///< The usual values of a whole number, for which it gets a slider.
    double step = 1;             ///< How far an arrow key moves a real number.
    Place place = Place::Main;

    bool required = false;  ///< Whether the command line and scenes must give it. The window starts from `initial`.
    bool effort = false;    ///< Whether `Method::chooseEffort` may set it.
    bool automatic = false; ///< Whether 0 lets the method choose. It reports its choice as a `Figure` of this key.
    bool tunes = false;     ///< Whether a user who changes it at a run's end wants the new result, without animation.
    bool takesFile = false; ///< For the key "init": whether the option also takes a table of starting centres.

    /// Words for a value in a heading that tells two runs apart. Without this, it is the label and the value.
    std::string (*phrase)(double value) = nullptr;

    // A `ParameterTable` fills in `type` and `initial`.
    Type type = Type::Whole;
    double initial = 0;
};

} // namespace lloyd
