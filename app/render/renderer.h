#pragma once

#include "app/jobs/engine.h"
#include "app/render/drawing.h"
#include "app/subjects/subject.h"

namespace lloyd {

/// Makes the pictures of one view on the worker, and keeps the latest. A picture in progress is left to finish, and
/// then only the newest request is drawn, so a view keeps getting pictures however fast it asks.
///
/// `Artist` is constructed from the subject and lives on the worker, where it caches what it can reuse. It has
/// `draw(const Request&, Pacer&)`, and its `Request` has `==` and `bool overtakes(older)`: whether the older picture is
/// no longer worth waiting for.
template <typename Artist>
class Renderer {
public:
    using Request = Artist::Request;

    struct Picture {
        Request request;
        std::invoke_result_t<decltype(&Artist::draw), Artist&, const Request&, Pacer&> drawing;
    };

    Renderer(Engine& engine, std::function<void()> arrived, Priority priority = Priority::Drawing)
        : m_engine(&engine),
          m_arrived(std::move(arrived)),
          m_lane(engine.worker(), priority, [this](const std::exception_ptr& failure) {
              m_engine->report(failure);
              if (m_wanted && m_wanted != m_started) start(*m_wanted);
          }) {}

    /// Switches to another subject, and drops the picture and the artist of the old one.
    void setSubject(const std::shared_ptr<const Subject>& subject) {
        if (std::exchange(m_subject, subject) == subject) return;
        m_lane.cancel();
        m_artist = m_engine->worker().owner()(std::make_unique<Artist>(subject));
        m_picture.reset();
        m_wanted.reset();
    }

    /// Asks for a picture, unless this repeats the last request. A subject must have been set.
    void request(const Request& request) {
        if (m_wanted == request) return;
        m_wanted = request;
        if (!m_lane.busy() || request.overtakes(m_started)) start(request);
    }

    bool busy() const { return m_lane.busy(); }

    /// The latest picture, which may answer an earlier request. Null until there is one.
    const Picture* picture() const { return m_picture ? &*m_picture : nullptr; }

private:
    void start(const Request& request) {
        m_started = request;
        m_lane.start([this, request, artist = m_artist](Job& job) {
            job.reply([this, picture = Picture{request, artist->draw(request, job.pacer)}] {
                m_picture = picture;
                m_arrived();
            });
        });
    }

    Engine* m_engine;
    std::function<void()> m_arrived;
    std::shared_ptr<const Subject> m_subject;
    std::shared_ptr<Artist> m_artist;
    std::optional<Request> m_wanted;
    Request m_started;
    std::optional<Picture> m_picture;
    Lane m_lane;
};

} // namespace lloyd
