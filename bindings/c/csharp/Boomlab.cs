// Boomlab's camera for C#. The structs are those of boomlab.h, which describes each field. Compile it with unsafe code
// allowed. An update makes no garbage.

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Boomlab
{
    [Flags] public enum Layers : uint { Occluder = 1, Blocker = 2, Solid = 4, Slim = 8 }
    [Flags] public enum InputFlags : uint { None = 0, Cut = 1, OtherSide = 2, HasFacing = 4 }
    public enum State : uint { Free, PullingIn, Blocked, Holding, Returning }
    public enum Status { Ok, BadArgument, BadProfile, BadAnswer, Internal }

    /// <summary>Metres; right-handed, with Y up.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public float X, Y, Z;
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Query
    {
        uint size;
        public Vec3 Origin, Direction;
        public float Length, Radius;
        public Layers Layers;
        uint excludedCount;
        public uint IgnoredTagCount;
        ulong* excluded;
        IntPtr* ignoredTags;

        public bool Excludes(ulong id)
        {
            for (var i = 0; i < excludedCount; i++) if (excluded[i] == id) return true;
            return false;
        }

        /// <summary>It makes a string, so keep the result until the profile changes.</summary>
        public string IgnoredTag(int index)
        {
            if (index < 0 || index >= IgnoredTagCount) throw new ArgumentOutOfRangeException("index");
            return BoomlabCamera.FromC(ignoredTags[index]);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Hit
    {
        uint size;
        public float Distance;
        public ulong Object;
        public Vec3 Normal;
        internal uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Mover
    {
        uint size;
        public Vec3 Velocity;
        public ulong Object;
        public Vec3 Centre, Spin;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct BoomlabInput
    {
        internal uint size;
        public InputFlags Flags;
        public Vec3 Feet;
        public float Yaw, Pitch, Zoom, Facing, Stance;
        internal IntPtr mode;
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Frame
    {
        internal uint size;
        public State State;
        public Vec3 Eye, Pivot, Forward, Up;
        public float Yaw, Pitch, Distance, SafeDistance, WantedDistance, Fov, NearPlane, CharacterOpacity;
        public uint IsLimited, FadeCount;
        public ulong LimitedBy;
        public fixed ulong Faded[8];
        public fixed float Opacities[8];
    }

    /// <summary>The game's collision. Each method fills its last argument and returns true, or returns false.</summary>
    public interface IWorld
    {
        bool Sweep(ref Query query, ref Hit hit);
        bool Nearest(ref Query query, ref Hit hit);
        /// <summary>The index counts up from 0 until it returns false, as it may at once.</summary>
        bool Mover(ref Query query, uint index, ref Mover mover);
    }

    public sealed class BoomlabException : Exception
    {
        public readonly Status Status;
        internal BoomlabException(Status status, string message) : base(message) { Status = status; }
    }

    public sealed unsafe class BoomlabCamera : IDisposable
    {
        const string Library = "boomlab_c";
        const CallingConvention C = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(C)] delegate int AskHit(IntPtr context, Query* query, Hit* hit);
        [UnmanagedFunctionPointer(C)] delegate int AskMover(IntPtr context, Query* query, uint index, Mover* mover);

        /// <summary>Unity's IL2CPP knows a callback by an attribute of this name.</summary>
        sealed class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }

        [StructLayout(LayoutKind.Sequential)]
        struct World { public uint size; public IntPtr context, sweep, nearest, mover; }

        [DllImport(Library, CallingConvention = C)] static extern Status boomlab_camera_new(byte[] ron, out IntPtr camera);
        [DllImport(Library, CallingConvention = C)] static extern void boomlab_camera_free(IntPtr camera);
        [DllImport(Library, CallingConvention = C)] static extern Status boomlab_camera_set_profile(IntPtr camera, byte[] ron);
        [DllImport(Library, CallingConvention = C)] static extern Status boomlab_camera_set_wanted_distance(IntPtr camera, float metres);
        [DllImport(Library, CallingConvention = C)] static extern Status boomlab_camera_update(IntPtr camera, World* world, BoomlabInput* input, float dt, Frame* frame);
        [DllImport(Library, CallingConvention = C)] static extern IntPtr boomlab_last_error();

        // Static, so that the collector keeps them for as long as the library may call them.
        static readonly AskHit sweep = OnSweep, nearest = OnNearest;
        static readonly AskMover mover = OnMover;
        static readonly World callbacks = new World
        {
            size = (uint)sizeof(World),
            sweep = Marshal.GetFunctionPointerForDelegate(sweep),
            nearest = Marshal.GetFunctionPointerForDelegate(nearest),
            mover = Marshal.GetFunctionPointerForDelegate(mover),
        };

        // An exception must not pass through the library, so it is kept and thrown again after the update.
        [ThreadStatic] static IWorld asked;
        [ThreadStatic] static Exception thrown;

        IntPtr handle;
        string mode = "";
        byte[] modeText = ToC("");

        public BoomlabCamera(string profileRon) { Check(boomlab_camera_new(ToC(profileRon), out handle)); }

        ~BoomlabCamera() { boomlab_camera_free(handle); }

        public void Dispose()
        {
            boomlab_camera_free(handle);
            handle = IntPtr.Zero;
            GC.SuppressFinalize(this);
        }

        /// <summary>The name of the mode that the player has chosen. Empty is the base.</summary>
        public string Mode
        {
            get { return mode; }
            set { if (mode != (value ?? "")) modeText = ToC(mode = value ?? ""); }
        }

        /// <summary>If the text is refused, this throws and the last good profile stays.</summary>
        public void SetProfile(string profileRon) { Check(boomlab_camera_set_profile(handle, ToC(profileRon))); }

        public void SetWantedDistance(float metres) { Check(boomlab_camera_set_wanted_distance(handle, metres)); }

        /// <summary>Call it once a frame, after the character has moved.</summary>
        public Frame Update(IWorld world, BoomlabInput input, float dt)
        {
            var frame = new Frame { size = (uint)sizeof(Frame) };
            var table = callbacks;
            Status status;
            asked = world;
            thrown = null;
            fixed (byte* name = modeText)
            {
                input.size = (uint)sizeof(BoomlabInput);
                input.mode = (IntPtr)name;
                status = boomlab_camera_update(handle, &table, &input, dt, &frame);
            }
            asked = null;
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
            Check(status);
            return frame;
        }

        [MonoPInvokeCallback(typeof(AskHit))]
        static int OnSweep(IntPtr context, Query* query, Hit* hit)
        {
            try { return asked.Sweep(ref *query, ref *hit) ? 1 : 0; }
            catch (Exception error) { thrown = thrown ?? error; return 0; }
        }

        [MonoPInvokeCallback(typeof(AskHit))]
        static int OnNearest(IntPtr context, Query* query, Hit* hit)
        {
            try { return asked.Nearest(ref *query, ref *hit) ? 1 : 0; }
            catch (Exception error) { thrown = thrown ?? error; return 0; }
        }

        [MonoPInvokeCallback(typeof(AskMover))]
        static int OnMover(IntPtr context, Query* query, uint index, Mover* found)
        {
            try { return asked.Mover(ref *query, index, ref *found) ? 1 : 0; }
            catch (Exception error) { thrown = thrown ?? error; return 0; }
        }

        void Check(Status status)
        {
            GC.KeepAlive(this);
            if (status != Status.Ok) throw new BoomlabException(status, FromC(boomlab_last_error()));
        }

        static byte[] ToC(string text) { return Encoding.UTF8.GetBytes(text + "\0"); }

        internal static string FromC(IntPtr text)
        {
            var length = 0;
            while (((byte*)text)[length] != 0) length++;
            return Encoding.UTF8.GetString((byte*)text, length);
        }
    }
}
