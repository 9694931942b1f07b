// Lets go of the pages of code that the zygote needed only in order to start.
//
// Loading some fifty libraries and starting the engine and the fonts maps in about 15 MiB of them, half of
// which no renderer ever uses. Forking does not hand these mappings on: a renderer maps each page from the
// page cache when it first runs it. So only the zygote would keep them resident, for as long as the browser
// runs.
#pragma once

namespace bulkhead::zygote {

// Unmaps the pages of every read-only segment of the program and its libraries. They stay in the page cache
// until the kernel wants the room, and come back by themselves if they are used again.
void release_start_up_pages();

}  // namespace bulkhead::zygote
