#include "timers.h"

#include <algorithm>

#include "queue.h"

namespace {

struct Command {
  void (*function)(void*, std::uint32_t);
  void* first;
  std::uint32_t second;
};

StaticTask_t task;
StackType_t stack[configTIMER_TASK_STACK_DEPTH];
StaticQueue_t commands;
std::uint8_t command_bytes[configTIMER_QUEUE_LENGTH * sizeof(Command)];
StaticTimer_t* running = nullptr;  // Only the timer task touches this list.

void Stop(void* timer, std::uint32_t /*unused*/) {
  StaticTimer_t** link = &running;
  while (*link != nullptr && *link != timer) link = &(*link)->next;
  if (*link != nullptr) *link = (*link)->next;
}

void Start(void* address, std::uint32_t now) {
  Stop(address, 0);
  auto* const timer = static_cast<StaticTimer_t*>(address);
  timer->due = now + timer->period;
  timer->next = running;
  running = timer;
}

// Calls back those that are due, and gives the ticks until the next is.
TickType_t Expire() {
  TickType_t least = portMAX_DELAY;
  for (StaticTimer_t* timer = running; timer != nullptr; timer = timer->next) {
    const auto left = static_cast<std::int32_t>(timer->due - xTaskGetTickCount());
    if (left <= 0) {
      timer->repeats ? Start(timer, timer->due) : Stop(timer, 0);
      timer->callback(timer);
      return 0;
    }
    least = std::min(least, static_cast<TickType_t>(left));
  }
  return least;
}

void Serve(void* /*unused*/) {
  for (Command command = {};;) {
    if (xQueueReceive(&commands, &command, Expire()) == pdFALSE) continue;
    command.function(command.first, command.second);
  }
}

}  // namespace

TimerHandle_t xTimerCreateStatic(const char* /*name*/, TickType_t period, BaseType_t repeats,
                                 void* id, void (*callback)(TimerHandle_t timer),
                                 StaticTimer_t* timer) {
  *timer = {nullptr, callback, id, period, 0, repeats != pdFALSE};
  return timer;
}

void* pvTimerGetTimerID(TimerHandle_t timer) { return timer->id; }

BaseType_t xTimerStart(TimerHandle_t timer, TickType_t ticks) {
  return xTimerPendFunctionCall(Start, timer, xTaskGetTickCount(), ticks);
}

BaseType_t xTimerDelete(TimerHandle_t timer, TickType_t ticks) {
  return xTimerPendFunctionCall(Stop, timer, 0, ticks);
}

BaseType_t xTimerPendFunctionCall(void (*function)(void*, std::uint32_t), void* first,
                                  std::uint32_t second, TickType_t ticks) {
  const Command command = {function, first, second};
  return xQueueSend(&commands, &command, ticks);
}

TaskHandle_t xTimerGetTimerDaemonTaskHandle() { return &task; }

void xTimerCreateTimerTask() {
  xQueueCreateStatic(configTIMER_QUEUE_LENGTH, sizeof(Command), command_bytes, &commands);
  xTaskCreateStatic(Serve, "timers", configTIMER_TASK_STACK_DEPTH, nullptr,
                    configTIMER_TASK_PRIORITY, stack, &task);
}
